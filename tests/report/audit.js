// What would keep someone from reading a report, as a list of faults. It runs on the laid-out page.
() => {
  const faults = [];
  const all = selector => [...document.querySelectorAll(selector)].filter(e => e.checkVisibility());
  const fault = (kind, element) => faults.push(`${kind}: ${element.outerHTML.slice(0, 120)}`);
  const box = element => element.getBoundingClientRect();

  // WCAG 2.2's relative luminance and contrast ratio.
  const luminance = colour => {
    const [r, g, b] = colour.match(/[\d.]+/g).map(c => c / 255)
      .map(c => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const contrast = (...colours) => {
    const [dark, light] = colours.map(luminance).sort((a, b) => a - b);
    return (light + 0.05) / (dark + 0.05);
  };
  const background = element => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour.startsWith("rgb(") ? colour : background(element.parentElement);
  };
  const covers = (outer, inner) => {
    const x = inner.x + inner.width / 2, y = inner.y + inner.height / 2;
    return outer.left <= x && x <= outer.right && outer.top <= y && y <= outer.bottom;
  };

  for (const element of all("body :not(svg, svg *)")) {
    const hasText = [...element.childNodes].some(n => n.nodeType === Node.TEXT_NODE && n.data.trim());
    if (!hasText) continue;
    if (contrast(getComputedStyle(element).color, background(element)) < 4.5) fault("contrast", element);
    if (box(element).right > innerWidth && !element.closest(".scroll")) fault("too wide", element);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");

  for (const element of all("body *")) {
    const scrolls = getComputedStyle(element).overflowX === "auto" && element.scrollWidth > element.clientWidth;
    if (scrolls && element.querySelector("svg")) fault("chart scrolls", element);
    if (scrolls && !element.closest("details")) fault("the answer scrolls", element);
    if (scrolls && (element.tabIndex < 0 || !element.ariaLabel)) fault("no keyboard", element);
  }

  for (const cell of all("td")) {
    if (box(cell).width < 70 && cell.innerText.length > 25) fault("squeezed", cell);
  }

  for (const chart of all("svg")) {
    const frame = box(chart), scale = frame.width / chart.viewBox.baseVal.width;
    if (chart.role !== "img" || (chart.ariaLabel || "").length < 20) fault("no alternative", chart);
    // To a screen reader an image has no parts, so a link in it has no name.
    if (chart.querySelector("a")) fault("link in a chart", chart);
    const under = [], labels = [];
    for (const mark of chart.querySelectorAll("rect, circle, text")) {
      const own = box(mark), style = getComputedStyle(mark);
      if (mark.tagName !== "text") {
        if (style.fill.startsWith("rgb(")) under.push([own, style.fill]);
        continue;
      }
      if (!mark.textContent.trim()) continue;
      const ground = under.findLast(([outer]) => covers(outer, own))?.[1] ?? background(chart);
      if (contrast(style.fill, ground) < 4.5) fault("contrast", mark);
      if (parseFloat(style.fontSize) * scale < 9) fault("too small", mark);
      // A text's box includes the room above and below its letters.
      const isCut = own.left < frame.left - 2 || own.right > frame.right + 2
        || own.top < frame.top - 4 || own.bottom > frame.bottom + 4;
      if (isCut) fault("cut off", mark);
      // The letters on a map's marks lie where the texts do, so they may touch.
      if (mark.classList.contains("point")) continue;
      const touches = other => own.left < other.right && other.left < own.right
        && own.top + 4 < other.bottom && other.top + 4 < own.bottom;
      if (labels.some(touches)) fault("overlap", mark);
      labels.push(own);
    }
  }

  for (const element of all("th, a, summary, h1, h2, h3")) {
    if (!(element.ariaLabel || element.textContent).trim()) fault("no label", element);
  }
  let depth = 0;
  for (const heading of all("h1, h2, h3, h4")) {
    if (heading.tagName[1] > depth + 1) fault("skipped heading", heading);
    depth = Number(heading.tagName[1]);
  }
  if (all("h1").length !== 1) faults.push("not one h1");
  const ids = [...document.querySelectorAll("[id]")].map(element => element.id);
  if (new Set(ids).size < ids.length) faults.push("repeated id");
  for (const link of all("a[href^='#']")) if (!ids.includes(link.hash.slice(1))) fault("dead link", link);
  return faults;
}
