package dev.troupe.storage.jdbc;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.table.ColumnNames;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The options of a read or a write, under Spark's names: plain data. They hold passwords, which no text from here shows. */
public record Database(Map<String, String> given) {
    public static final String FORMAT = "jdbc";

    /** Any other option is a property of the driver. */
    private static final Set<String> OWN = Stream.of(
                    "url",
                    "driver",
                    "dbtable",
                    "query",
                    "prepareQuery",
                    "sessionInitStatement",
                    "queryTimeout",
                    "fetchsize",
                    "partitionColumn",
                    "lowerBound",
                    "upperBound",
                    "numPartitions",
                    "customSchema",
                    "preferTimestampNTZ",
                    "pushDownPredicate",
                    "pushDownAggregate",
                    "pushDownLimit",
                    "pushDownOffset",
                    "batchsize",
                    "isolationLevel",
                    "truncate",
                    "createTableOptions",
                    "createTableColumnTypes",
                    FormatOptions.TIME_ZONE)
            .map(ColumnNames::key)
            .collect(Collectors.toSet());

    private static final String SECRET = "password|passwd|pwd|secret|token";
    private static final Pattern SECRET_IN_URL = Pattern.compile("(?i)(?:" + SECRET + ")=([^&;]+)|//[^/:@]*:([^/@]+)@");

    public Database {
        given = Map.copyOf(given);
    }

    FormatOptions options() {
        return new FormatOptions(given);
    }

    String required(String option) {
        String value = options().text(option, "").strip();
        if (value.isEmpty()) {
            throw invalid("JDBC needs the option `" + option + "`.");
        }
        return value;
    }

    /** A connection inside a transaction, without which PostgreSQL would send a whole result at once. */
    Connection connect() throws SQLException {
        String url = required("url");
        Driver driver = driver(url);
        Connection connection = driver.connect(url, properties(driver.getPropertyInfo(url, new Properties())));
        if (connection == null) {
            throw invalid("The driver " + driver.getClass().getName() + " does not accept the option `url`.");
        }
        try {
            if (options().has("sessionInitStatement")) {
                try (var statement = connection.createStatement()) {
                    statement.execute(required("sessionInitStatement"));
                }
            }
            connection.setAutoCommit(false);
            return connection;
        } catch (SQLException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    PreparedStatement prepare(Connection connection, String sql) throws SQLException {
        int seconds = options().count("queryTimeout", 0);
        PreparedStatement statement = connection.prepareStatement(sql);
        statement.setQueryTimeout(seconds);
        return statement;
    }

    /** The driver's exception is not kept as the cause, since it may quote the URL. */
    TroupeException failure(String action, SQLException failure) {
        SQLException first = Objects.requireNonNullElse(failure.getNextException(), failure);
        String url = required("url");
        String message = String.valueOf(first.getMessage()).replace(url, "the URL");
        for (String secret : secrets(url)) {
            message = message.replace(secret, "***");
        }
        return new TroupeException(
                ErrorCode.FAILED_JDBC,
                "%s failed: %s [%s]"
                        .formatted(action, message, Objects.requireNonNullElse(first.getSQLState(), "no state")));
    }

    static TroupeException invalid(String problem) {
        return new TroupeException(ErrorCode.INVALID_PARAMETER_VALUE, problem);
    }

    @Override
    public String toString() {
        return "Database" + given.keySet();
    }

    private Driver driver(String url) {
        try {
            return options().has("driver")
                    ? Class.forName(
                                    required("driver"),
                                    false,
                                    Thread.currentThread().getContextClassLoader())
                            .asSubclass(Driver.class)
                            .getConstructor()
                            .newInstance()
                    : DriverManager.getDriver(url);
        } catch (ReflectiveOperationException | ClassCastException _) {
            throw invalid("There is no JDBC driver " + required("driver") + " on the class path.");
        } catch (SQLException _) {
            throw invalid("No JDBC driver on the class path accepts the option `url`.");
        }
    }

    /** Options are in any case, but a driver knows one spelling of each property. */
    private Properties properties(DriverPropertyInfo[] known) {
        Properties properties = new Properties();
        given.forEach((key, value) -> {
            if (!OWN.contains(ColumnNames.key(key))) {
                properties.setProperty(
                        Stream.of(known)
                                .map(property -> property.name)
                                .filter(key::equalsIgnoreCase)
                                .findFirst()
                                .orElse(key),
                        value);
            }
        });
        return properties;
    }

    private List<String> secrets(String url) {
        return Stream.concat(
                        SECRET_IN_URL
                                .matcher(url)
                                .results()
                                .map(found -> Objects.requireNonNullElse(found.group(1), found.group(2))),
                        given.entrySet().stream()
                                .filter(option -> option.getKey().matches("(?i).*(" + SECRET + ")"))
                                .map(Map.Entry::getValue))
                .filter(secret -> !secret.isEmpty())
                .toList();
    }
}
