//DEPS com.zaxxer:HikariCP:6.3.0
//DEPS com.h2database:h2:2.3.232
//DEPS org.slf4j:slf4j-nop:2.0.17

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;

/** What both servers answer, by path. None of it knows of the scheduler. */
final class Pages {
  private static final int PRODUCTS = 1000;

  private Pages() {}

  static Map<String, Callable<String>> all() throws SQLException {
    HikariDataSource database = new HikariDataSource();
    database.setJdbcUrl("jdbc:h2:mem:shop");
    database.setMaximumPoolSize(10);
    try (Connection connection = database.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute("create table product(id int primary key, title varchar)");
      statement.execute(
          "insert into product select x, concat('no. ', x) from system_range(1, " + PRODUCTS + ")");
    }
    return Map.of(
        "/plain", () -> "Hello",
        "/db", () -> anyTitle(database),
        "/fanout", Pages::askThreeBackends);
  }

  private static String anyTitle(HikariDataSource database) throws SQLException {
    try (Connection connection = database.getConnection();
        PreparedStatement query =
            connection.prepareStatement("select title from product where id = ?")) {
      query.setInt(1, ThreadLocalRandom.current().nextInt(PRODUCTS) + 1);
      try (ResultSet found = query.executeQuery()) {
        found.next();
        return found.getString("title");
      }
    }
  }

  private static String askThreeBackends() throws Exception {
    Callable<String> backend =
        () -> {
          Thread.sleep(2);
          return "part ";
        };
    StringBuilder page = new StringBuilder();
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (Future<String> answer : threads.invokeAll(Collections.nCopies(3, backend))) {
        page.append(answer.get());
      }
    }
    return page.toString();
  }
}
