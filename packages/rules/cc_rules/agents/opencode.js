// Written by `cc-rules install opencode`. It passes OpenCode's events to cc-hook, and acts on the reply.
import { execFile } from "node:child_process";

const OWNER = Symbol.for("cc-enforcer");
const MISSING =
  "[cc-enforcer] The rules cannot be checked, as cc-hook failed or is not on PATH. " +
  "Install cc-enforcer with uv tool or pipx, then restart the agent.";

export const CcEnforcer = async ({ client, directory }) => {
  // With a personal copy and a project's, the first to load does the judging.
  if ((globalThis[OWNER] ??= import.meta.url) !== import.meta.url) return {};
  const lastMessages = new Map();
  const stopped = new Set();

  const run = (moment, payload) =>
    new Promise((resolve, reject) => {
      const options = { cwd: directory, timeout: 60_000 };
      const done = (error, text) => (error ? reject(error) : resolve(text));
      const { stdin } = execFile("cc-hook", ["opencode", moment], options, done);
      stdin.on("error", reject);
      stdin.end(JSON.stringify({ ...payload, cwd: directory }));
    });

  const judge = async (moment, payload) => {
    const reply = await run(moment, payload)
      .then((text) => JSON.parse(text || "{}"))
      .catch(() => (moment === "tool" ? { reason: MISSING } : { systemMessage: MISSING }));
    if (reply.systemMessage) {
      const body = { message: reply.systemMessage, variant: "warning" };
      client.tui.showToast({ body }).catch(() => {});
    }
    return reply;
  };

  const judgeStop = async (event, id) => {
    const turn = { last_assistant_message: lastMessages.get(id), stop_hook_active: stopped.delete(id) };
    const { reason } = await judge("stop", { event, ...turn });
    if (!reason) return;
    stopped.add(id);
    await client.session.prompt({ path: { id }, body: { parts: [{ type: "text", text: reason }] } });
  };

  return {
    "chat.message": async (input, output) => {
      const { reason, context } = await judge("prompt", { input, output });
      if (reason) throw new Error(reason);
      if (context) output.parts[0].text += `\n\n${context}`;
    },
    "tool.execute.before": async (input, output) => {
      const { reason } = await judge("tool", { input, output });
      if (reason) throw new Error(reason);
    },
    "tool.execute.after": async (input, output) => {
      const exit = output.metadata?.exit;
      const { reason, context } = await judge("result", { input, output: { metadata: { exit } } });
      if (reason ?? context) output.output += `\n\n${reason ?? context}`;
    },
    event: async ({ event }) => {
      const { sessionID, part } = event.properties ?? {};
      if (part?.type === "text") lastMessages.set(sessionID, part.text);
      if (event.type === "session.created") await judge("start", { event });
      if (event.type === "session.idle") await judgeStop(event, sessionID);
    },
  };
};
