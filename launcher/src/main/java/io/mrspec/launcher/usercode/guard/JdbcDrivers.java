package io.mrspec.launcher.usercode.guard;

import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/**
 * Keeps {@code DriverManager} in step with one loader. It looks for drivers once in a process,
 * holds them for ever, and deals only with those that its caller can see: so each loader has its
 * own copy of this class.
 */
public final class JdbcDrivers {
  private static final List<Driver> RELEASED = new ArrayList<>();
  private static boolean hasLooked;

  private JdbcDrivers() {}

  public static synchronized void register() throws SQLException {
    for (Driver driver : RELEASED) {
      DriverManager.registerDriver(driver);
    }
    RELEASED.clear();
    if (hasLooked) {
      return;
    }
    hasLooked = true;
    Iterator<Driver> drivers =
        ServiceLoader.load(Driver.class, JdbcDrivers.class.getClassLoader()).iterator();
    try {
      while (drivers.hasNext()) {
        // A driver registers itself as its class is initialized.
        var unused = drivers.next();
      }
    } catch (ServiceConfigurationError ignored) {
      // As in DriverManager's own search: the job may not need the driver that is broken.
    }
  }

  public static synchronized void release() throws SQLException {
    for (Driver driver : Collections.list(DriverManager.getDrivers())) {
      if (driver.getClass().getClassLoader() == JdbcDrivers.class.getClassLoader()) {
        DriverManager.deregisterDriver(driver);
        RELEASED.add(driver);
      }
    }
  }
}
