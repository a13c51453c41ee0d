- id: plainer
  name: plainer check
  description: Report hard words and over-long sentences in Markdown, HTML and plain text.
  entry: plainer check
  language: python
  files: '(?i)\.(md|markdown|html?|txt)$'
  exclude: '(?i)(^|/)(requirements[^/]*|constraints|CMakeLists|robots|LICEN[CS]E)\.txt$'
  require_serial: true  # one process already uses every core
