// The requests of http.rs. Each answer brings the heads that have changed, in this tab or another.

const server = {
  /** @type {Map<string, Head>} */
  byId: new Map(),
  changesSeen: 0,
  /** @type {{id: string, shown: Promise<Case | undefined>} | null} */
  next: null,

  /** @type {(path: string, posted?: {version: number, edit: Edit}) => Promise<Answer>} */
  async request(path, posted) {
    /** @type {Response} */
    let response;
    try {
      response = await fetch(
        `${path}?since=${server.changesSeen}`,
        posted && { method: "POST", body: JSON.stringify(posted) },
      );
    } catch {
      throw new Error(
        `sudolens has stopped${posted ? ", and that may not be saved" : ""}. Run sudolens review again: all that was shown as done is kept.`,
      );
    }
    if (!response.ok) throw new Error(await response.text());
    /** @type {Answer} */
    const answer = await response.json();
    for (const head of answer.heads)
      server.byId.set(head.id, Object.assign(server.byId.get(head.id) ?? {}, head));
    if (answer.heads.some(({ id }) => id === server.next?.id)) server.next = null;
    server.changesSeen = answer.changes;
    return answer;
  },

  async heads() {
    await server.request("cases");
    return [...server.byId.values()];
  },

  /** @param {Head} head */
  async body({ id }) {
    const prepared = server.next?.id === id && (await server.next.shown);
    return prepared || (await server.request(`cases/${id}`)).case;
  },

  // Reading a picture takes a moment, so the next is fetched while this one is looked at.
  /** @param {Head} head */
  prepare({ id }) {
    const answer = fetch(`cases/${id}?since=${server.changesSeen}`).then((it) => it.json());
    // If it fails, it is asked for again when it is wanted.
    server.next = { id, shown: answer.catch(() => ({})).then((it) => it.case) };
  },

  /** @type {(head: Head, version: number, edit: Edit) => Promise<Answer>} */
  edit({ id }, version, edit) {
    return server.request(`cases/${id}`, { version, edit });
  },
};
