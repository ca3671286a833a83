const button = document.getElementById("print");
const choices = () => button.form && new URLSearchParams(new FormData(button.form)).toString();
const shown = choices();
button.hidden = false;
// If the form was changed, the button sends it, and the page that comes back prints itself.
// The window's name tells it to: that outlasts this page, and is not in the address for a reload.
button.addEventListener("click", (event) => {
  if (choices() === shown) {
    event.preventDefault();
    print();
  } else if (button.form.checkValidity()) window.name = "print";
});
if (window.name === "print") {
  window.name = "";
  print();
}
