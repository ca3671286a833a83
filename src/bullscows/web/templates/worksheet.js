const button = document.getElementById("print");
const choices = () => button.form && new URLSearchParams(new FormData(button.form)).toString();
const shown = choices();
button.hidden = false;
// If the form was changed, the button sends it, and the page that comes back prints itself.
button.addEventListener("click", (event) => {
  if (choices() !== shown) return;
  event.preventDefault();
  print();
});
if (location.hash === "#printing") {
  history.replaceState(null, "", location.search);
  print();
}
