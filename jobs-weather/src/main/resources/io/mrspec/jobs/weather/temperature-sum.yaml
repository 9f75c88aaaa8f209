name: temperature-sum
description: The exact sum of each month's temperatures
params-from: [temperatures]
jobs:
  - name: sum
    mapper: temperatures
    combiner: add-readings
    reducer: readings-sum
    reducers: auto
tests:
  - {name: sums are exact, input: ["Feb 0.1", "1 -4", "2 0.2"], output: ["01\t-4", "02\t0.3"]}
