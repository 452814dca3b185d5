// Shows one press at a time. Without this script, the page shows them all.
const sections = [...document.querySelectorAll("section")];
const [back, next, slides] = ["back", "next", "slides"].map((id) => document.getElementById(id));
const MOVES = { ArrowRight: 1, PageDown: 1, " ": 1, ArrowLeft: -1, PageUp: -1, Home: -1e9, End: 1e9 };
let place = 0;
let typed = "";

function show(wanted) {
  const left = sections[place];
  place = Math.min(Math.max(wanted, 0), sections.length - 1);
  const section = sections[place];
  sections.forEach((each) => (each.hidden = each !== section));
  const [before, now] = [left, section].map((each) => each.querySelector(".study"));
  if (before && now) now.open = before.open;
  if (left.dataset.slide !== section.dataset.slide) scrollTo(0, 0);
  slides.selectedIndex = section.dataset.slide - 1;
  back.disabled = place === 0;
  next.disabled = place === sections.length - 1;
  history.replaceState(null, "", `#${place + 1}`);
}

function showSlide(number) {
  const first = sections.findIndex((each) => each.dataset.slide === String(number));
  if (first >= 0) show(first);
}

back.onclick = () => show(place - 1);
next.onclick = () => show(place + 1);
slides.onchange = () => {
  showSlide(slides.selectedIndex + 1);
  slides.blur();
};
document.querySelector("main").onclick = (event) => {
  if (event.target.closest(".plot")) show(place + (event.clientX < innerWidth / 4 ? -1 : 1));
};
document.onkeydown = (event) => {
  const onControl = event.target.closest("button, select, summary");
  if (event.ctrlKey || event.altKey || event.metaKey || (onControl && event.key === " ")) return;
  if (event.key in MOVES || (event.key === "Enter" && typed)) {
    event.preventDefault();
    event.key === "Enter" ? showSlide(Number(typed)) : show(place + MOVES[event.key]);
  }
  typed = /^\d$/.test(event.key) ? typed + event.key : "";
};
document.querySelector("nav").hidden = false;
show((parseInt(location.hash.slice(1)) || 1) - 1);
