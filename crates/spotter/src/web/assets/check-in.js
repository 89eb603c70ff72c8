// Joins each body map's figure to its checkboxes.

for (const map of document.querySelectorAll(".body-map")) {
  const box = (spot) => map.querySelector(`[type=checkbox][value="${spot.dataset.part}"]`);
  const spots = map.querySelectorAll("[data-part]");
  const paint = () => spots.forEach((spot) => spot.classList.toggle("on", box(spot).checked));
  spots.forEach((spot) => spot.addEventListener("click", () => box(spot).click()));
  map.addEventListener("change", paint);
  paint();
}
