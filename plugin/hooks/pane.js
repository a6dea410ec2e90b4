// Draws the audit pane, and shows the slash commands' output as ordinary command output.
// It only calls the scripts. Command hooks do all enforcement, so nothing depends on this file.

const PANE = 'cc-enforcer-audit'
const COLOURS = { block: 'red', ask: 'yellow', warn: 'cyan' }

let isOpen = false
let isLoading = false
let isStale = false
let lines = []

async function runScript($, name, args) {
  const { stdout, stderr } = await $.process.run(['bash', `${$.plugin.root}/scripts/${name}`, ...args], {
    env: { CLAUDE_CODE_SESSION_ID: await $.session.id(), CLAUDE_PROJECT_DIR: await $.session.root() },
    timeoutMs: 300_000,
  })
  return (stdout + stderr).trimEnd()
}

async function answer($, e) {
  const args = e.args.split(/\s+/).filter(Boolean)
  const text = await runScript($, e.command.split(':').pop(), args)
  void refresh($)
  // The client puts the plugin's name before the first line, which would skew a table.
  return { text: text.includes('\n') ? `\n${text}` : text }
}

// Never awaited by a tool call. Requests that arrive during a load are served by one more load.
async function refresh($) {
  isStale = true
  if (!isOpen || isLoading) return
  isLoading = true
  try {
    while (isStale) {
      isStale = false
      lines = (await runScript($, PANE, [])).split('\n')
      $.ui.invalidate('ui.render')
    }
  } catch (error) {
    lines = [`Could not read the log: ${error.message}`]
  } finally {
    isLoading = false
  }
}

async function thenRefresh($, e, next) {
  const result = await next(e)
  void refresh($)
  return result
}

export function register(on) {
  on('command.run', { command: 'cc-enforcer:cc-enforcer-rules' }, answer)
  on('command.run', { command: 'cc-enforcer:cc-enforcer-toggle' }, answer)
  on('command.run', { command: 'cc-enforcer:cc-enforcer-allow' }, answer)
  on('command.run', { command: 'cc-enforcer:cc-enforcer-cleanup' }, answer)
  on('command.run', { command: 'cc-enforcer:cc-enforcer-doctor' }, answer)

  on('command.run', { command: 'cc-enforcer:cc-enforcer-audit' }, async ($, e) => {
    if (!(await $.session.surface())) return answer($, e)
    isOpen = true
    await refresh($)
    await $.ui.open({ id: PANE, title: 'cc-enforcer audit' })
    return { text: lines[0] }
  })

  on('ui.close', { id: PANE }, ($, e, next) => {
    isOpen = false
    return next(e)
  })

  on('tool.call', thenRefresh)
  on('prompt.submit', thenRefresh)
  on('turn.complete', thenRefresh)

  on('ui.render', { component: 'Pane', requestId: PANE }, ($, e) => {
    const { Box, Text } = $.ui.resolve(e)
    const [totals, ...hits] = lines
    const rows = hits.map((hit) => Text({ color: COLOURS[hit.split(/\s+/)[1]], wrap: 'truncate-end', children: hit }))
    return Box({ flexDirection: 'column', children: [Text({ bold: true, children: totals }), ...rows] })
  })
}
