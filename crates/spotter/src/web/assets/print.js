// @ts-check
// The handout's Print button. That page has none of the app's other scripts.

document.getElementById("print")?.addEventListener("click", () => print());
