# The root of the configuration. Every key, with its default, is in oial_dist/configurable.py.
defaults:
  - rules: classic
  - budget: preset
  - cluster: local
  - tracking: local
  - sweep: null
