- id: cc-enforcer
  name: cc-enforcer
  description: Judge what the commit adds, or the files named, by the project's rules.
  language: python
  entry: cc-match --pre-commit
  require_serial: true
  always_run: true
  stages: [pre-commit]
- id: cc-enforcer-commit-msg
  name: cc-enforcer
  description: The same once the commit has a message, so that rules on it and Waives trailers count.
  language: python
  entry: cc-match --staged --message-file
  stages: [commit-msg]
