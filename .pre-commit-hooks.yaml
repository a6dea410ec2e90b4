- id: cc-enforcer
  name: cc-enforcer
  description: Judge what the commit adds, or the files named, by the project's rules.
  language: python
  entry: cc-match --pre-commit
  require_serial: true
  always_run: true
  stages: [pre-commit]
