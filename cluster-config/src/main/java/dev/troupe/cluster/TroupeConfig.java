package dev.troupe.cluster;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigResolveOptions;
import com.typesafe.config.ConfigValue;
import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.config.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What the application says under {@code troupe.*}, in its {@code application.conf} and in system properties. */
public final class TroupeConfig {
    private static final String ROOT = "troupe";
    private static final String INTERNAL = "troupe.internal";

    private TroupeConfig() {}

    /** The application's settings, with {@code given} on top. An unknown key or a bad value is an error. */
    public static Settings settings(Settings given) {
        return settings(given, application());
    }

    /** The settings in a whole configuration, such as that of an application's actor system. */
    public static Settings settingsIn(Config config) {
        return settings(Settings.DEFAULTS, config.withOnlyPath(ROOT));
    }

    static Settings settings(Settings given, Config application) {
        Map<String, String> values = new HashMap<>();
        application
                .withoutPath(INTERNAL)
                .entrySet()
                .forEach(entry -> values.put(entry.getKey(), text(entry.getValue())));
        values.putAll(given.overrides());
        return new Settings(values);
    }

    /** The block {@code troupe.internal}, under its full path, with the application's changes. */
    static Config internal() {
        Config defaults = ConfigFactory.parseResources(TroupeConfig.class, "internal.conf");
        return application().withOnlyPath(INTERNAL).withFallback(defaults);
    }

    private static Config application() {
        try {
            // The rest of the file is the application's business, and may refer to keys that are not loaded here.
            Config all = ConfigFactory.defaultOverrides().withFallback(ConfigFactory.defaultApplication());
            return all.resolve(ConfigResolveOptions.defaults().setAllowUnresolved(true))
                    .withOnlyPath(ROOT)
                    .resolve();
        } catch (ConfigException e) {
            throw new TroupeException(
                    ErrorCode.INVALID_SETTING_VALUE,
                    "The application's configuration cannot be read: " + e.getMessage(),
                    Origin.UNKNOWN,
                    e);
        }
    }

    private static String text(ConfigValue value) {
        return value.unwrapped() instanceof List<?> items
                ? items.stream().map(String::valueOf).collect(Collectors.joining(","))
                : String.valueOf(value.unwrapped());
    }
}
