package io.mrspec.core.parquet;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;

/** DuckDB, as another reader and writer of tables. Loading it takes long, so tests share it. */
public final class Duck {
  private static Connection connection;

  private Duck() {}

  public static void run(String sql) throws SQLException {
    try (Statement statement = connection().createStatement()) {
      statement.execute(sql);
    }
  }

  /** With cells as {@link #plain} leaves them. */
  public static List<List<Object>> rows(String query) throws SQLException {
    try (Statement statement = connection().createStatement();
        ResultSet result = statement.executeQuery(query)) {
      List<List<Object>> rows = new ArrayList<>();
      int width = result.getMetaData().getColumnCount();
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int column = 1; column <= width; column++) {
          Object cell = result.getObject(column);
          row.add(
              cell instanceof Timestamp
                  ? result.getObject(column, java.time.LocalDateTime.class)
                  : cell);
        }
        rows.add(plain(row));
      }
      return rows;
    }
  }

  /** The name and the type of each column of a table. */
  public static List<String> types(String table) throws SQLException {
    return rows("describe from " + table).stream()
        .map(row -> row.get(0) + " " + row.get(1))
        .toList();
  }

  /** Exact numbers become {@code BigDecimal}s with no trailing zeros, and so compare by value. */
  public static List<Object> plain(List<?> cells) {
    return cells.stream()
        .<Object>map(
            cell ->
                cell instanceof Number && !(cell instanceof Double)
                    ? new BigDecimal(cell.toString()).stripTrailingZeros()
                    : cell)
        .toList();
  }

  private static Connection connection() throws SQLException {
    if (connection == null) {
      connection = DriverManager.getConnection("jdbc:duckdb:");
      run("set autoinstall_known_extensions = false; set threads = 1");
    }
    return connection;
  }
}
