"""Shows ready-made views on a real page, and measures what it draws."""

import json

from tests.remotes.party import CODE

# Stands in for the stream of views. Everything else is asked of the real host.
FEED = """
localStorage.setItem("party-host", '{"token": "unused"}');
const realFetch = fetch;
let feed, last;
const frame = () => new TextEncoder().encode(`data: ${JSON.stringify(last)}\\n\\n`);
window.push = (view) => {
  last = view;
  feed.enqueue(frame());
  const { port1, port2 } = new MessageChannel();
  return new Promise((drawn) => { port1.onmessage = () => drawn(); port2.postMessage(0); });
};
window.fetch = async (url, options) => {
  if (url.pathname.endsWith("/heartbeat")) return new Response("{}");
  if (!url.pathname.endsWith("/events")) return realFetch(url, options);
  return new Response(new ReadableStream({ start(stream) {
    feed = stream;
    if (last) feed.enqueue(frame());
  } }));
};
"""

# Every piece of text on show: its size, and whether the screen or a panel cuts it off.
TEXTS = """() => {
  const texts = [], range = document.createRange();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode, element = node.parentElement;
    range.selectNode(node);
    if (!node.data.trim() || !range.getClientRects().length) continue;
    // A name on a chip, and the last thing heard, end in an ellipsis on purpose.
    const box = (element.closest(".person, #heard p, .me bdi") ?? range).getBoundingClientRect();
    const size = parseFloat(getComputedStyle(element).fontSize), slack = size / 5;
    const panel = element.closest("#stage, #strip, #waiting, #scores, #captions, header, aside");
    const frames = [new DOMRect(0, 0, innerWidth, innerHeight), panel?.getBoundingClientRect()];
    const outside = (a, b) => frames.some((frame) =>
      frame && (box[a] < frame[a] - slack || box[b] > frame[b] + slack));
    texts.push({
      text: node.data, size, panel: panel?.id,
      wide: outside("left", "right"), tall: outside("top", "bottom"),
    });
  }
  return texts;
}"""

# The words on buttons that a line ends in the middle of. A name may be too long to help it.
BROKEN_WORDS = """() => [...document.querySelectorAll("button, summary")].flatMap((control) =>
  [...control.childNodes].filter((node) => node.data).flatMap((node) =>
    [...node.data.matchAll(/\\p{L}+/gu)].filter(({ 0: word, index }) => {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      return word.length < 16 && range.getClientRects().length > 1;
    }).map(([word]) => word)))"""


class Replay:
    """The page's clock stands still, so that a test turns the pages itself.

    Large values go to and fro as JSON, since Playwright's own encoding is many times slower.
    """

    def __init__(self, screens, party, path, device):
        self.page = screens.open(party, f"{path}?code={CODE}", device, script=FEED, frozen=True)

    def show(self, view):
        self.page.evaluate("view => push(JSON.parse(view))", json.dumps(view))

    def texts(self):
        return json.loads(self.page.evaluate(f"JSON.stringify(({TEXTS})())"))
