// The ways out of a study: the position as text or as a picture, the game as a link or a file.
import { closeDialogs, showDialog } from "../dialogs.js";
import { box, button, capitalized, drawCopyable, element, sentence } from "../dom.js";

const PIXELS_PER_UNIT = 2;

// The browser turns the server's SVG into PNG.
async function asPNG(src) {
  const image = element("img", { src });
  await image.decode();
  const [width, height] = [image.width, image.height].map((size) => size * PIXELS_PER_UNIT);
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  return canvas.toDataURL();
}

export async function showShare(study) {
  const place = study.address();
  const { position, positionName, links, problems } = await study.send("share", place);
  const url = (kind, query) =>
    `api/${study.path}/${kind}?${new URLSearchParams({ place: JSON.stringify(place), ...query })}`;
  const download = (format) =>
    element(
      "a",
      { class: "button", href: url("record", { format }), download: true },
      `Save ${format}`,
    );
  const picture = await asPNG(url("picture")).catch(reportError); // A game's own code draws it.
  const isAbbreviation = positionName.length <= 3;
  showDialog(
    "Share",
    element("h2", {}, "Share"),
    position &&
      drawCopyable(
        isAbbreviation ? positionName.toUpperCase() : capitalized(positionName),
        position,
      ),
    links.map((link) => drawCopyable(`Link to ${new URL(link).host}`, link)),
    problems.map((words) => element("p", { class: "muted" }, sentence(words))),
    box(
      "buttons",
      study.chapter.formats.map(download),
      picture &&
        element("a", { class: "button", href: picture, download: "position.png" }, "Save PNG"),
    ),
    box("answers", button("Close", closeDialogs, { autofocus: true })),
  );
}
