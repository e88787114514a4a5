// An anchor never reaches the server, so the browser opens the tab that holds it, and then brings it into view.
export default function ({ data, setTriggerValue }) {
  const hash = () => location.hash.slice(1);
  const follow = () => Object.hasOwn(data.tabs, hash()) && setTriggerValue("anchor", hash());
  const wanted = data.asked || hash();
  let timer;
  if (!data.asked && Object.hasOwn(data.tabs, hash()) && data.tabs[hash()] !== data.open) {
    follow();
  } else if (Object.hasOwn(data.tabs, wanted) && window.facedownShown !== location.pathname + wanted) {
    // Charts above it take their room only once they are drawn.
    timer = setInterval(() => {
      if (!document.querySelector("[data-test-script-state=notRunning]")) return;
      if (document.querySelector("[data-testid=stSkeleton], [data-testid=stPlotlyChart]:not(:has(svg))")) return;
      clearInterval(timer);
      window.facedownShown = location.pathname + wanted;
      const target = document.getElementById(wanted) ?? document.getElementById(data.open);
      if (target?.getBoundingClientRect().top > innerHeight * 0.48) target.scrollIntoView();
    }, 100);
  } else if (!wanted) {
    window.facedownShown = "";
  }
  addEventListener("hashchange", follow);
  return () => {
    clearInterval(timer);
    removeEventListener("hashchange", follow);
  };
}
