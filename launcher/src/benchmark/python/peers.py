"""The benchmark's jobs in DuckDB and in Polars: peers.py duckdb|polars JOB RESULT FOLDER..."""

import sys
from pathlib import Path

FEW_GROUPS = "select city, count(*) as n, avg(fare) as mean, max(km) as longest from a group by city order by city"
TABLE_JOBS = {
    "few-groups": FEW_GROUPS,
    "by-month": "select month, payment, sum(fare + tip) as paid from"
    " (select strftime(started, '%Y-%m') as month, payment, fare, tip from a) t group by month, payment order by month, payment",
    "many-groups": "select driver, sum(km) as km, min(started) as since from a group by driver order by driver",
    "median": "select city, median(fare) as middle from a group by city order by city",
    "distinct": "select city, count(distinct driver) as drivers from a group by city order by city",
    "top-3": "select driver, fare from a qualify row_number() over (partition by driver order by fare desc) <= 3"
    " order by driver, fare desc",
    "sort-all": "select trip, city, fare from a order by fare desc, trip",
    "filter": "select trip, started, fare + tip as paid from a where remark like '%late%' and km > 20",
    "join-small": "select trip, name, fare from a join b using (driver)",
    "join-large": "select trip, card, fare from a join b using (trip)",
    "access-log": "select method, url, count(*) as n, sum(cast(bytes as bigint)) as bytes from a"
    " group by method, url order by method, url",
    "json-lines": "select city, count(*) as n, sum(fare) as fares from a group by city order by city",
    "few-groups-parquet": FEW_GROUPS,
    "to-parquet": "select * from a",
}
REQUEST = r'"(?P<method>[A-Z]+) (?P<url>[^ ]+) [^"]+" [0-9]+ (?P<bytes>[0-9]+)'
PATTERNS = {"words-letters": r"\p{L}+", "words-regex": "[A-Z][a-z]*"}
PREFIXES = ["13", "15", "18"]


def layout(job):
    """The separator and the typed columns of a pipeline's input."""
    if job.startswith("words"):
        return "\t", {"line": "text"}
    if job.startswith("weather"):
        separator = {"weather-timestamps-crlf": ",", "weather-quoted": ",", "weather-stations": ";"}.get(job, "\t")
        return separator, {"k": "text", "v": "decimal(6, 1)"}
    if job == "flow-3m-phones-crlf":
        return ",", {"k": "text", "up": "bigint", "down": "bigint"}
    if job.startswith("flow"):
        texts = dict.fromkeys(["time", "k", "address", "host", "kind"], "text")
        return "\t", {**texts, "up": "bigint", "down": "bigint", "status": "text"}
    return "," if job == "sort-quoted" else "\t", {"k": "bigint" if job == "sort-number-keys" else "text", "v": "bigint"}


def pipeline_sql(job):
    """Over the table a, which for words has a row for each word. Both peers understand most of it."""
    if job.startswith("words"):
        counts = "select k, count(*) as n from a group by k"
        if job == "words-initials":
            buckets = ", ".join(f"concat('{n}->', sum(case when least(n, 10) = {n} then 1 else 0 end))" for n in range(1, 11))
            return (f"select i, sum(n) as words, count(*) as kinds, concat_ws(' ', {buckets}) as buckets"
                    f" from (select substr(k, 1, 1) as i, n from ({counts}) c) t group by i order by i")
        order = {"words-reversed": "k desc", "words-by-length": "length(k), list_sum([unicode(c) for c in string_split(k, '')]), k"}
        return f"{counts} order by {order.get(job, 'k')}"
    if job.startswith("weather"):
        key = "substr(k, 1, 7)" if layout(job)[0] == "," else "k"
        value = "sum(v)" if job == "weather-sum" else "round(avg(v), 2)"
        return f"select m, {value} as t from (select {key} as m, v from a) t group by m order by m"
    if job.startswith("flow"):
        file = " ".join(f"when substr(k, 1, 2) = '{prefix}' then {n}" for n, prefix in enumerate(PREFIXES))
        order = {"flow-ranked": "total desc, k", "flow-by-prefix": f"case {file} else 9 end, k"}.get(job, "k")
        return f"select * from (select k, sum(up) as up, sum(down) as down, sum(up + down) as total from a group by k) t order by {order}"
    first = " qualify row_number() over (partition by k order by v) <= 3" if job == "sort-top-3" else ""
    return f"select k, v from a{first} order by k, v{' desc' if job == 'sort-descending' else ''}"


def run_duckdb(job, result, folders):
    import duckdb

    def text(files, separator, columns, quote='"'):
        return f"read_csv({files}, header = false, auto_detect = false, delim = '{separator}', quote = '{quote}', columns = {columns})"

    def source(files):
        if job == "access-log":
            lines = text(files, "\t", {"line": "text"}, "")
            return f"(select unnest(regexp_extract(line, '{REQUEST}', ['method', 'url', 'bytes'])) from {lines})"
        if job in TABLE_JOBS:
            return f"'{files[0]}'"
        rows = text(files, *layout(job))
        line = "lower(line)" if job == "words-lowercase" else "line"
        words = f"regexp_extract_all(line, '{PATTERNS[job]}')" if job in PATTERNS else f"string_split({line}, ' ')"
        return f"(select unnest({words}) k from {rows})" if job.startswith("words") else rows

    for name, files in zip("ab", folders):
        duckdb.sql(f"create view {name} as from {source(files)}")
    form = "parquet" if job == "to-parquet" else f"csv, header {job in TABLE_JOBS}, delimiter '\t'"
    duckdb.sql(f"copy ({TABLE_JOBS.get(job) or pipeline_sql(job)}) to '{result}' (format {form})")


def run_polars(job, result, folders):
    import polars as pl

    def source(files):
        if job == "access-log":
            lines = pl.scan_csv(files, has_header=False, separator="\t", quote_char=None, schema={"line": pl.String})
            return lines.select(pl.col("line").str.extract_groups(REQUEST)).unnest("line")
        if job in TABLE_JOBS:
            readers = {".parquet": pl.scan_parquet, ".jsonl": pl.scan_ndjson}
            suffix = Path(files[0]).suffix
            return readers[suffix](files) if suffix in readers else pl.scan_csv(files, try_parse_dates=True)
        separator, columns = layout(job)
        schema = {name: {"text": pl.String, "bigint": pl.Int64}.get(kind, pl.Float64) for name, kind in columns.items()}
        rows = pl.scan_csv(files, has_header=False, separator=separator, schema=schema)
        line = pl.col("line").str.to_lowercase() if job == "words-lowercase" else pl.col("line")
        words = line.str.extract_all(PATTERNS[job]) if job in PATTERNS else line.str.split(" ")
        return rows.select(k=words).explode("k").drop_nulls() if job.startswith("words") else rows

    tables = pl.SQLContext({name: source(files) for name, files in zip("ab", folders)})
    if job == "words-by-length":
        counts = tables.execute(pipeline_sql("words"))
        code_points = pl.col("k").map_elements(lambda word: sum(map(ord, word)), return_dtype=pl.Int64)
        rows = counts.sort(pl.col("k").str.len_chars(), code_points, "k")
    else:
        rows = tables.execute(TABLE_JOBS.get(job) or pipeline_sql(job))
    rows.sink_csv(result, separator="\t", include_header=job in TABLE_JOBS, engine="streaming")


if __name__ == "__main__":
    peer, job_name, result_file, *inputs = sys.argv[1:]
    listed = [sorted(map(str, Path(folder).iterdir())) for folder in inputs]
    {"duckdb": run_duckdb, "polars": run_polars}[peer](job_name, result_file, listed)
