// The reveal as a show. With a speaker the host holds each view back until it has been said.
// Without one the results all arrive at once, so the page holds them back and turns them over.

const TURN_MS = 1500;
const SCORES_MS = 1500;

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** What is on the table. Results stay on show for as long as it stays the same. */
const scene = (view) =>
  view && JSON.stringify([view.game, view.round, view.board.length ? view.board : view.step]);

/** Passes each view on to `present`, with `onStage` (the results in focus) and `holding`. */
export class Show {
  constructor(present) {
    this.present = present;
  }

  follow(view) {
    const [before, number] = [this.latest, view.telling?.number];
    this.latest = view;
    if (!view.telling) this.held = null;
    else if (before && number !== before.telling?.number) this.begin(before);
    this.render();
  }

  begin(before) {
    this.scene = scene(before);
    this.held = this.latest.speaker ? null : before;
    this.turned = 1;
    this.wait(TURN_MS);
  }

  wait(ms) {
    clearTimeout(this.timer);
    if (this.held) this.timer = setTimeout(() => this.turn(), ms);
  }

  turn() {
    const total = this.told.length;
    this.turned += 1;
    if (this.turned > total + 1) this.held = null;
    this.wait(this.turned > total ? SCORES_MS : TURN_MS);
    this.render();
  }

  skip() {
    this.held = null;
    clearTimeout(this.timer);
    if (this.latest) this.render();
  }

  get told() {
    return this.latest.telling?.reveals ?? [];
  }

  render() {
    const { latest, held, told } = this;
    if (held) {
      this.present({
        ...held,
        ...{ asks: [], waiting_for: [], captions: [], reveals: [], marks: [], note: "", question: "" },
        paused: latest.paused,
        scores: this.turned > told.length ? latest.scores : held.scores,
        onStage: told.slice(0, this.turned),
        holding: true,
        selfPaced: true,
      });
    } else if (latest.telling?.live) {
      this.present({ ...latest, onStage: told, holding: true });
    } else {
      const stands = latest.reveals.some((reveal) => told.some((each) => same(each, reveal)));
      const lingers = stands && scene(latest) === this.scene;
      this.present({ ...latest, onStage: lingers ? latest.reveals : [], holding: false });
    }
  }
}
