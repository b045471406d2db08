/** What another app has shared. The service worker leaves it here, and sends the page to fetch it. */

export const SHARED = "#shared";
const INBOX = "sudolens-inbox";

export async function leaveShared(form: FormData): Promise<void> {
  await (await caches.open(INBOX)).put(INBOX, new Response(form));
}

/** The file, or else the words. It stays until it is cleared, so that a reload finds it again. */
export async function findShared(): Promise<File | string | undefined> {
  const response = await globalThis.caches?.match(INBOX, { cacheName: INBOX });
  const form = await response?.formData();
  const file = form?.get("file");
  if (file instanceof File && file.size > 0) return file;
  return `${form?.get("url") || form?.get("text") || ""}` || undefined;
}

export async function clearShared(): Promise<void> {
  await caches.delete(INBOX);
}
