parts: {}
rules: []
