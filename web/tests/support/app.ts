import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

/** The app as a user meets it. */
export class App {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  async visit(fragment = ""): Promise<void> {
    await this.page.goto(`./${fragment}`);
  }

  /** Opens a puzzle by its link, which hides the solution. */
  async play(givens: string): Promise<void> {
    await this.visit(`#puzzle=${givens}`);
    await this.expectBoard(givens);
  }

  async choose(file: Parameters<Locator["setInputFiles"]>[0]): Promise<void> {
    await this.page.locator("input[type=file]").setInputFiles(file);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(name: string | RegExp): Promise<void> {
    await this.button(name).click();
  }

  async show(label: "Solution" | "A hint" | "Mistakes" | "Nothing"): Promise<void> {
    await this.page.getByRole("combobox", { name: "Show" }).selectOption({ label });
  }

  /**
   * Two taps on one spot, with all that the first sets off in between. They state their own times,
   * so a busy machine makes them no slower.
   */
  async doubleTap(control: Locator, between: () => Promise<unknown>): Promise<void> {
    await control.scrollIntoViewIfNeeded();
    const box = await control.boundingBox();
    if (!box) throw new Error("the control is not shown");
    const session = await this.page.context().newCDPSession(this.page);
    const touchPoints = [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }];
    const start = Date.now() / 1000;
    const tap = async (timestamp: number) => {
      const clicked = await this.page.evaluateHandle(() => ({
        done: new Promise((resolve) => addEventListener("click", () => resolve(null), true)),
      }));
      await session.send("Input.dispatchTouchEvent", {
        type: "touchStart",
        touchPoints,
        timestamp,
      });
      await session.send("Input.dispatchTouchEvent", {
        type: "touchEnd",
        touchPoints: [],
        timestamp: timestamp + 0.03,
      });
      await clicked.evaluate(({ done }) => done);
    };
    await tap(start);
    await between();
    await tap(start + 0.2);
  }

  /** Leaves the app as a stranger would find it. */
  async forgetEverything(): Promise<void> {
    await this.page.evaluate(() => {
      localStorage.clear();
      return new Promise(
        (resolve) => (indexedDB.deleteDatabase("sudolens").onsuccess = () => resolve(null)),
      );
    });
    await this.page.goto("about:blank");
  }

  async expectPicture(): Promise<void> {
    await expect(this.page.getByRole("img", { name: "Your picture" })).toBeVisible();
  }

  async select(name: string | RegExp): Promise<void> {
    await this.page.getByRole("radio", { name }).check();
  }

  /** Opens text as a file. */
  async open(text: string): Promise<void> {
    await this.choose({ name: "puzzle.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
  }

  /** In the first grid on show. Rows and columns count from 1. */
  cell(row: number, column: number): Locator {
    const rows = this.page.locator("[role=grid]:visible").first().locator("[role=row]");
    return rows
      .nth(row - 1)
      .locator("[role=gridcell]")
      .nth(column - 1);
  }

  async write(row: number, column: number, digit: string): Promise<void> {
    await this.cell(row, column).click();
    await this.press(digit);
  }

  /** The digits on show, with a dot for an empty cell. */
  async board(): Promise<string> {
    const cells = await this.page.locator("[role=grid] [role=gridcell]").allTextContents();
    return cells.map((text) => text || ".").join("");
  }

  async expectBoard(digits: string): Promise<void> {
    await expect.poll(() => this.board()).toBe(digits);
  }

  async expectTitle(title: string): Promise<void> {
    await expect(this.page.getByRole("heading", { level: 1 })).toHaveText(title);
  }

  async expectText(text: string | RegExp): Promise<void> {
    await expect(this.page.getByText(text).first()).toBeVisible();
  }

  async expectProblem(text: string | RegExp): Promise<void> {
    await expect(this.page.getByRole("alert").filter({ hasText: text })).toBeVisible();
  }

  /** In light and in dark, axe finds nothing and nothing is wider than the screen. */
  async expectAccessible(): Promise<void> {
    for (const colorScheme of ["dark", "light"] as const) {
      await this.page.emulateMedia({ colorScheme });
      // The page has no frames, so axe needs no second page to gather results in.
      const axe = new AxeBuilder({ page: this.page }).setLegacyMode();
      if (colorScheme === "dark") axe.withRules("color-contrast");
      const { violations } = await axe.analyze();
      const found = violations.flatMap(({ nodes }) => nodes.map((n) => n.html + n.failureSummary));
      expect(found, colorScheme).toEqual([]);
    }
    const overflow = await this.page.evaluate(() => document.body.scrollWidth - innerWidth);
    expect(overflow).toBeLessThanOrEqual(0);
  }

  /** Makes the engine's next answer a trap, as a panic in Rust would. */
  async crashEngine(): Promise<void> {
    await expect.poll(() => this.page.workers().length).toBe(1);
    await this.page.workers()[0]?.evaluate(() => {
      JSON.parse = () => {
        throw new WebAssembly.RuntimeError("unreachable");
      };
    });
  }
}

/** Fails any test in which the page throws, breaks its policy or calls another origin. */
export const test = base.extend<{ app: App }>({
  app: async ({ page, context }, use) => {
    const faults: string[] = [];
    const origins = new Set<string>();
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (line) => {
      if (line.text().includes("Content Security Policy")) faults.push(line.text());
    });
    context.on("request", (request) => origins.add(new URL(request.url()).origin));
    await use(new App(page));
    expect(faults).toEqual([]);
    expect([...origins]).toHaveLength(1);
  },
});

export { expect };
