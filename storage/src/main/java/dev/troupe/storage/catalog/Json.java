package dev.troupe.storage.catalog;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigRenderOptions;
import com.typesafe.config.ConfigSyntax;
import com.typesafe.config.ConfigValueFactory;
import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The text of the catalog's files, each of which names its format version. */
final class Json {
    /** Goes up whenever an older reader would misunderstand a file. */
    private static final int FORMAT_VERSION = 1;

    private Json() {}

    static byte[] write(Map<String, Object> content) {
        Map<String, Object> json = new HashMap<>(content);
        json.put("formatVersion", FORMAT_VERSION);
        return ConfigValueFactory.fromMap(json)
                .render(ConfigRenderOptions.concise().setFormatted(true))
                .getBytes(StandardCharsets.UTF_8);
    }

    static <T> T read(byte[] text, String file, Function<Config, T> reader) {
        try {
            Config json = ConfigFactory.parseString(
                    new String(text, StandardCharsets.UTF_8),
                    ConfigParseOptions.defaults().setSyntax(ConfigSyntax.JSON));
            long version = json.getLong("formatVersion");
            if (version > FORMAT_VERSION) {
                throw new TroupeException(
                        ErrorCode.UNSUPPORTED_FORMAT_VERSION,
                        "%s has format version %d, and this Troupe reads up to version %d. Use a newer one."
                                .formatted(file, version, FORMAT_VERSION));
            }
            return reader.apply(json);
        } catch (ConfigException | IllegalArgumentException e) {
            throw new TroupeException(
                    ErrorCode.FAILED_READ_FILE, file + " is damaged: " + e.getMessage(), Origin.UNKNOWN, e);
        }
    }

    static Map<String, String> strings(Config json, String key) {
        return json.getObject(key).entrySet().stream()
                .collect(Collectors.toUnmodifiableMap(
                        Map.Entry::getKey,
                        entry -> String.valueOf(entry.getValue().unwrapped())));
    }

    static @Nullable String optional(Config json, String key) {
        return json.hasPath(key) ? json.getString(key) : null;
    }
}
