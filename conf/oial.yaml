# The root of the configuration. Every key, with its type and default, is in oial_dist/config/schema.py.
defaults:
  - rules: classic
  - budget: preset
  - cluster: local
  - tracking: local
  - sweep: null
