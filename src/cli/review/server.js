// The requests of http.rs. Each answer brings the heads that have changed, in this tab or another.

const server = {
  byId: new Map(),
  changesSeen: 0,

  async request(path, edit) {
    let response;
    try {
      response = await fetch(`${path}?since=${this.changesSeen}`, edit && { method: "POST", body: JSON.stringify(edit) });
    } catch {
      throw new Error(`sudolens has stopped${edit ? ", and that may not be saved" : ""}. Run sudolens review again: all that was shown as done is kept.`);
    }
    if (!response.ok) throw new Error(await response.text());
    const answer = await response.json();
    for (const head of answer.heads) this.byId.set(head.id, Object.assign(this.byId.get(head.id) ?? {}, head));
    this.changesSeen = answer.changes;
    return answer;
  },

  async heads() {
    await this.request("cases");
    return [...this.byId.values()];
  },

  async body({ id }) {
    return (await this.request(`cases/${id}`)).case;
  },

  // Reading a picture takes a moment, so the next is read while this one is looked at.
  prepare({ id }) {
    fetch(`cases/${id}?since=${this.changesSeen}`).catch(() => {});
  },

  edit({ id }, version, edit) {
    return this.request(`cases/${id}`, { version, edit });
  },
};

