name: temperature-sum
description: The exact sum of each month's temperatures
params:
  date: {default: "", description: "The column of dates, by number or header name; or 1,2 for years and months"}
  temperature: {default: "", description: The column of temperatures}
  by: {default: month, description: "What to group by: month, calendar-month, year or label"}
  date-format: {default: "", description: "A java.time pattern for the dates, such as dd/MM/yyyy"}
  missing: {default: "", description: "What else marks a missing value, such as 9999.9"}
  scale: {default: 1, description: "A factor for each value, such as 0.1 for tenths"}
  format: {default: table, description: "table, ncdc for NOAA's ISD records, or ghcn for GHCN-Daily CSV"}
  element: {default: "", description: "The element to read from GHCN-Daily, such as TMAX"}
  separator: {default: "", description: "What separates cells: tab, space, or a character such as ;. Found in each file if not given"}
  skip: {default: 0, description: "Lines to skip at the top of each file, before any title"}
  decimal: {default: "", description: "The decimal mark: point or comma. Either if not given"}
jobs:
  - name: sum
    mapper:
      use: temperatures
      date: "${params.date}"
      temperature: "${params.temperature}"
      by: "${params.by}"
      date-format: "${params.date-format}"
      missing: "${params.missing}"
      scale: "${params.scale}"
      format: "${params.format}"
      element: "${params.element}"
      separator: "${params.separator}"
      skip: "${params.skip}"
      decimal: "${params.decimal}"
    combiner: add-readings
    reducer: readings-sum
    reducers: auto
tests:
  - {name: sums are exact, input: ["Feb 0.1", "1 -4", "2 0.2"], output: ["01\t-4", "02\t0.3"]}
