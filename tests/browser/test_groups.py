"""Group games in Chromium."""

import csv
import re
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import pytest
from browsing import NARROW, check_page, press, tap_in, type_on_phone
from playwright.sync_api import expect

PROJECTOR = {"width": 1024, "height": 768}
# The names that are cut short, or are not whole on the screen.
NOT_IN_VIEW = """() => [...document.querySelectorAll(".standings tbody tr")].filter((row) => {
  const [box, room] = [row, row.closest(".tables")].map((each) => each.getBoundingClientRect());
  const isCut = [...row.querySelectorAll("*")].some((each) => each.scrollWidth > each.clientWidth + 1 && each.clientWidth);
  return isCut || box.bottom > innerHeight || box.right > room.right + 1;
}).map((row) => row.innerText)"""  # noqa: E501


@pytest.fixture
def hurried(visit):
    """Opens a page whose timers run ten times as fast, so that no test waits for a poll."""

    def open_page(path, *viewport):
        page = visit("about:blank", *viewport, has_touch=True)
        page.context.add_init_script(
            "const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms > 2000 ? ms : ms / 10)"
        )
        page.goto(path)
        return page

    return open_page


@pytest.fixture
def host(hurried):
    """Makes a group whose secret is 042. Returns its host's page, and the link to join."""

    def make(hints=True):
        teacher = hurried("/group", PROJECTOR)
        teacher.get_by_label("The secret").fill("042")
        teacher.get_by_label("Easy").check()
        teacher.get_by_label("Allow hints").set_checked(hints)
        press(teacher, "Make the group")
        return teacher, teacher.get_by_label("The link to join", exact=True).input_value()

    return make


@pytest.fixture
def join(hurried):
    def join_on_a_phone(link, nickname, *entries, phone=None):
        pupil = phone or hurried("about:blank", NARROW)
        pupil.goto(link)
        type_on_phone(pupil.get_by_label("Your nickname"), nickname)
        pupil.get_by_role("button", name="Join").tap()
        pupil.wait_for_url("**/round/*")
        for entry in entries:
            tap_in(pupil, entry)
        return pupil

    return join_on_a_phone


def send(address, player, **form):
    """Send a form from a browser that is not worth opening."""
    cookie = {"Cookie": f"bullscows_player={player:064}"}
    urlopen(Request(address, urlencode(form).encode(), cookie)).close()


def send_guesses(link, player, round, guesses):
    for turn, entry in enumerate(guesses.split()):
        send(f"{link}/round/{round}", player, revision=turn, entry=entry)


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).first.click()


def choose(teacher, name):
    teacher.wait_for_timeout(60)  # A press on the spot of the last one would be a double tap.
    press(teacher, name)


def end_the_round(teacher):
    choose(teacher, "End the round")
    choose(teacher, "Yes, end the round")


def start_with_secret(teacher, secret):
    teacher.wait_for_timeout(60)
    follow(teacher, "Other rules or secret")
    teacher.get_by_label("The secret").fill(secret)
    with teacher.expect_navigation():
        teacher.keyboard.press("Enter")


def heading(page):
    return expect(page.get_by_role("heading", level=1))


def names(page):
    return expect(page.locator(".standings bdi"))


def second_tab(teacher):
    """Another host's page, which stays as it is because its network is slow."""
    other = teacher.context.new_page()
    other.goto(teacher.url)
    other.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    return other


def test_a_lesson_in_the_browser(hurried, join):
    teacher = hurried("/group", PROJECTOR)
    check_page(teacher)
    teacher.get_by_label("The secret").fill("042")
    teacher.get_by_label("Easy").check()
    press(teacher, "Make the group")
    link = teacher.get_by_label("The link to join", exact=True).input_value()
    expect(teacher.get_by_text("works on this computer only")).to_be_visible()
    pupil = hurried(link, NARROW)
    check_page(pupil)
    join(link, "W" * 20, "123", "042", phone=pupil)
    expect(teacher.get_by_role("row", name="WWW")).to_contain_text(re.compile(r"won\s+2\s+0\s+\d"))
    check_page(teacher)

    pupil.goto("/history")
    end_the_round(teacher)
    expect(teacher.get_by_role("img", name="as a QR code")).to_be_hidden()
    expect(pupil.locator("#news")).to_contain_text("Round 1 has ended. The secret was 042.")
    check_page(pupil)
    pupil.get_by_role("link", name="Go to the group").click()
    expect(pupil.get_by_role("row", name="WWW")).to_be_visible()
    check_page(pupil)
    choose(teacher, "Next round")
    expect(pupil.get_by_role("heading", name="Round 2")).to_be_visible()

    teacher.route("**/host", lambda route: route.fulfill(status=503, body="<p id=announcement>"))
    expect(teacher.get_by_text("not answering")).to_be_visible()
    teacher.unroute("**/host")
    expect(teacher.get_by_text("not answering")).to_be_hidden()
    end_the_round(teacher)
    expect(pupil.get_by_role("heading", name="The host ended the game")).to_be_visible()

    teacher.get_by_role("link", name="Manage").click()
    press(teacher, "Show the private link")
    expect(teacher.get_by_label("Your private link")).to_be_visible()
    teacher.get_by_role("link", name="Back to the table").click()
    teacher.go_back()
    expect(teacher.get_by_role("button", name="Show the private link")).to_be_visible()
    press(teacher, "Remove " + "W" * 20)
    expect(pupil.get_by_text("removed you")).to_be_visible()
    press(teacher, "Delete the group")
    press(teacher, "Yes, delete the group")
    expect(pupil.get_by_text("deleted the group")).to_be_visible()


@pytest.mark.parametrize("detour", ["review", "totals", "earlier round"])
def test_the_next_round_is_shown_wherever_the_host_has_been(host, detour):
    teacher, link = host()
    send(link, 1, nickname="Fox")
    send_guesses(link, 1, 1, "123 042")
    end_the_round(teacher)
    start_with_secret(teacher, "135")
    send_guesses(link, 1, 2, "135")
    end_the_round(teacher)
    if detour == "totals":
        follow(teacher, "Totals")
        heading(teacher).to_have_text("Totals")
    else:
        if detour == "earlier round":
            follow(teacher, "Round 1")
        follow(teacher, "Fox")
        expect(teacher.get_by_role("link", name="Back to the table").first).to_be_in_viewport()
        teacher.get_by_text("Try another guess at turn 1").click()
        teacher.fill("#try-1", "567")
        press(teacher, "See its value")
        teacher.reload()
        heading(teacher).to_have_text(f"Review of round {2 if detour == 'review' else 1}")
        expect(teacher.locator("#message")).to_contain_text("567")
        follow(teacher, "Back to the table")
    choose(teacher, "Next round")
    send(link, 2, nickname="Owl")
    for look in lambda: None, teacher.reload:
        look()
        expect(teacher.locator("tbody th")).to_have_text(["Fox not started", "Owl not started"])
        heading(teacher).to_have_text("Round 3")


def test_a_second_hosts_old_page_spoils_no_later_round(host):
    teacher, _ = host()
    ender = second_tab(teacher)
    end_the_round(teacher)
    chooser = second_tab(teacher)
    follow(chooser, "Other rules or secret")
    choose(teacher, "Next round")

    end_the_round(ender)
    expect(ender.locator("#message")).to_contain_text("round 2 had already begun")
    heading(ender).to_have_text("Round 2")
    follow(ender, "Round 1")
    expect(ender.get_by_role("link", name="Go to round 2")).to_be_visible()
    expect(ender.get_by_role("button", name="End the round")).to_have_count(0)

    chooser.get_by_label("The secret").fill("135")
    press(chooser, "Start the round")
    expect(chooser.locator("#message")).to_contain_text("your rules and secret were not used")
    check_page(chooser)
    end_the_round(teacher)
    choose(chooser, "Start the round")
    heading(teacher).to_have_text("Round 3")
    chooser.wait_for_url("**/host")
    chooser.go_back()  # A browser cannot go back to a form that it sent itself.
    heading(chooser).to_have_text("Round 3")
    end_the_round(teacher)
    heading(teacher).to_have_text("Round 3: the secret was 135")


def test_notices_keep_up_with_a_removal_and_outlast_an_old_groups_game(host, join):
    (old_teacher, old_link), (teacher, link) = host(), host()
    pupil = join(old_link, "Fox", "042")
    old_game = pupil.url
    end_the_round(old_teacher)
    expect(pupil.get_by_text("Round 1 has ended")).to_be_visible()
    join(link, "Fox", "123", phone=pupil).goto("/history")
    follow(teacher, "Manage")
    choose(teacher, "Remove Fox")
    expect(pupil.locator("#news")).to_contain_text("removed you")
    choose(teacher, "Put back Fox")
    expect(pupil.locator("#news")).to_contain_text("put you back")

    pupil.goto(old_game)
    choose(teacher, "Remove Fox")
    expect(pupil.locator("#news")).to_contain_text("removed you")
    follow(pupil, "Go to the group")
    expect(pupil.get_by_text("Only the host can put you back")).to_be_visible()
    expect(pupil.get_by_label("Your nickname")).to_have_count(0)
    choose(teacher, "Put back Fox")
    expect(pupil.locator(".board .clues .code")).to_have_text(["123"])


def test_only_a_move_enters_a_round_and_the_table_ranks_what_it_shows(host, join):
    teacher, link = host()
    idle = join(link, "Idle")
    for number, nickname in (1, "Five"), (2, "Four"):
        send(link, number, nickname=nickname)
    send_guesses(link, 1, 1, "123 042")
    send_guesses(link, 2, 1, "123 405 042")
    send(link, 3, nickname="Late")
    send_guesses(link, 3, 1, "042")
    end_the_round(teacher)
    names(teacher).to_have_text(["Five", "Four", "Late", "Idle"])
    expect(teacher.get_by_role("row").nth(3)).to_contain_text("won · late")
    follow(idle, "The group")
    send(link, 4, nickname="Next")
    start_with_secret(teacher, "135")
    heading(idle).to_have_text("Round 2")
    send_guesses(link, 1, 2, "246 264 426")
    send_guesses(link, 2, 2, "246")
    end_the_round(teacher)
    follow(teacher, "Totals")
    for order in "Choices cost", "Guesses":
        follow(teacher, order)
        names(teacher).to_have_text(["Four", "Five", "Late", "Idle", "Next"])
    idle.goto("/history")
    expect(idle.get_by_text("No games here yet")).to_be_visible()
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Download CSV").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [row["round"] for row in rows if row["nickname"] == "Next"] == ["2"]


def test_the_helpers_are_closed_until_a_round_without_hints_is_played(host, join):
    _, link = host(hints=False)
    pupil = join(link, "Fox", "123")
    helpers = pupil.locator("#menu a", has_text=re.compile("Solver|Guess my number|Duel|Train"))
    expect(helpers).to_have_count(0)
    pupil.goto("/")
    expect(helpers).to_have_count(0)
    press(pupil, "Hint")
    expect(pupil.locator("#message")).to_contain_text("round 1 without hints")
    pupil.goto("/crack")
    heading(pupil).to_have_text("No help in this round")
    check_page(pupil)
    follow(pupil, "Go to your round")
    tap_in(pupil, "042")
    expect(helpers).to_have_count(4)


def test_the_projector_shows_every_name_whole(host):
    teacher, link = host()
    nicknames = ["Muhammad", "Muhammad", "Alexandria-Charlotte", *map("Pupil {}".format, range(97))]
    for size in 18, 35, 37, 54, 100:
        for number in range(teacher.locator("tbody tr").count(), size):
            send(link, number, nickname=nicknames[number])
        expect(teacher.get_by_role("heading", name=f"{size} players")).to_be_visible()
        assert teacher.evaluate(NOT_IN_VIEW) == []
        expect(teacher.get_by_role("img", name="as a QR code")).to_be_in_viewport(ratio=1)
        assert teacher.locator(".qr svg").bounding_box()["width"] > 300
    end_the_round(teacher)
    assert teacher.evaluate(NOT_IN_VIEW) == []


def test_the_heading_invites_only_while_newcomers_can_join_and_the_last_round_says_so(host):
    teacher, _ = host()
    follow(teacher, "Hide QR code")
    follow(teacher, "Show QR code")
    heading(teacher).to_have_text("Scan the code to play")
    choose(teacher, "Close to newcomers")
    teacher.reload()
    expect(teacher.get_by_role("img", name="as a QR code")).to_have_count(0)
    follow(teacher, "Show QR code")
    heading(teacher).to_have_text("Round 1")
    for action in ["end", "next"] * 19 + ["end"]:
        teacher.request.post(teacher.url, form={"action": action}, max_redirects=0)
    expect(teacher.get_by_text("a group has at most 20")).to_be_visible()
    check_page(teacher)
