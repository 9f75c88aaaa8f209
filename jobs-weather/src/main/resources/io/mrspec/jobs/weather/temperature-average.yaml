name: temperature-average
description: The mean of each month's temperatures
params-from: [temperatures]
jobs:
  - name: average
    mapper: temperatures
    combiner: add-readings
    reducer: readings-mean
    reducers: auto
tests:
  - name: a missing value is left out
    input: ["date,temp", "2024-03-01,7", "2024-03-02,NA", "2024-03-03,8"]
    output: ["2024-03\t7.50"]
  - name: by station
    params: {by: label}
    input: ["Oslo;-1,5", "Lima;19", "Oslo;2"]
    output: ["Lima\t19.00", "Oslo\t0.25"]
