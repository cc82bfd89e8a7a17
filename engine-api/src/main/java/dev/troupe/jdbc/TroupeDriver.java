package dev.troupe.jdbc;

import dev.troupe.ErrorCode;
import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The JDBC driver, for {@code jdbc:troupe:DIR?nodes=3&troupe.some.key=value} and {@code jdbc:troupe://host:7070}.
 * Properties mean the same as the URL's parameters. A gateway's token is {@code token}, or else {@code password}.
 */
public final class TroupeDriver implements Driver {
    static final int MAJOR_VERSION = 0;
    static final int MINOR_VERSION = 1;
    private static final String PREFIX = "jdbc:troupe:";

    static {
        try {
            DriverManager.registerDriver(new TroupeDriver());
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        String[] parts = url.substring(PREFIX.length()).split("\\?", 2);
        String place = parts[0];
        return Errors.translated(() -> {
            Troupe.Builder builder = Troupe.builder().config(Setting.UPDATE_COUNTS.key(), "true");
            parameters(parts.length > 1 ? parts[1] : "", properties).forEach((key, value) -> {
                switch (key) {
                    case "nodes" -> builder.config(Setting.NODES.key(), value);
                    case "token" -> builder.token(value);
                    default -> builder.config(key, value);
                }
            });
            Session session = place.startsWith("//")
                    ? builder.connect("troupe:" + place)
                    : builder.warehouse(place).open();
            return new TroupeConnection(session, PREFIX + place);
        });
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith(PREFIX);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties properties) {
        return Setting.all().stream().map(TroupeDriver::describe).toArray(DriverPropertyInfo[]::new);
    }

    @Override
    public int getMajorVersion() {
        return MAJOR_VERSION;
    }

    @Override
    public int getMinorVersion() {
        return MINOR_VERSION;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw Errors.unsupported("java.util.logging");
    }

    /** Tools pass properties of their own, such as {@code user}; only in the URL is an unknown key a mistake. */
    private static Map<String, String> parameters(String query, @Nullable Properties properties) {
        Map<String, String> parameters = new HashMap<>();
        if (properties != null) {
            properties.stringPropertyNames().stream()
                    .filter(key -> key.startsWith("troupe.") || key.equals("nodes") || key.equals("token"))
                    .forEach(key -> parameters.put(key, properties.getProperty(key)));
            String password = properties.getProperty("password", "");
            if (!password.isEmpty()) {
                parameters.putIfAbsent("token", password);
            }
        }
        Stream.of(query.split("&", -1))
                .filter(pair -> !pair.isEmpty())
                .map(pair -> pair.split("=", 2))
                .forEach(pair -> parameters.put(pair[0], pair.length > 1 ? decoded(pair[1]) : ""));
        return parameters;
    }

    /** A plus stays a plus, as in the time zone {@code +02:00}. */
    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException _) {
            throw new TroupeException(ErrorCode.CONNECTION_FAILED, "In a URL, a percent sign is written %25.");
        }
    }

    private static DriverPropertyInfo describe(Setting<?> setting) {
        DriverPropertyInfo info = new DriverPropertyInfo(setting.key(), null);
        info.description = setting.description();
        return info;
    }
}
