---
globals:
  vim:
    any: true
