// The review's graph over the timeline. Its lines are in the page already, and its words come from Python.

function showChances(moment) {
  const second = Math.round(moment.time);
  document.querySelectorAll("#figures b").forEach((figure, at) => (figure.textContent = fight.chances[at][second]));
  byId("now").style.left = `${(100 * moment.time) / fight.seconds}%`;
}

// The last moment of this view that is not after a stop.
const momentAt = (stop) => Math.max(0, player.view.moments.filter((moment) => moment.stop <= stop).length - 1);

function showReview(chosen) {
  pause();
  document.querySelectorAll(".point").forEach((point, at) => point.classList.toggle("chosen", at === chosen));
  byId("review").showModal();
  document.querySelector(".point.chosen")?.scrollIntoView({ block: "center" });
}

function setUpGraph() {
  const { moments } = fight.views[0];
  document.querySelectorAll("#plot button").forEach((mark, at) => {
    const { time } = moments.find((moment) => moment.stop >= +mark.dataset.stop) ?? moments.at(-1);
    mark.style.left = `${(100 * time) / fight.seconds}%`;
    mark.onclick = () => showReview(at);
  });
  for (const button of document.querySelectorAll(".point button")) {
    button.onclick = () => {
      byId("review").close();
      seek(momentAt(+button.dataset.stop));
      step();
    };
  }
  byId("figures").onclick = () => showReview();
  byId("plot").querySelector("svg").onclick = (event) => {
    const { left, width } = byId("plot").getBoundingClientRect();
    seekTime((fight.seconds * (event.clientX - left)) / width);
  };
}
