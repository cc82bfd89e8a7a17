package dev.troupe.runtime.session;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.config.SparkSettings;
import dev.troupe.optimizer.OptionalRules;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A session's settings, with {@code SET} and {@code RESET}. Thread-safe. */
final class SessionSettings {
    private final Settings initial;
    private volatile Settings current;

    SessionSettings(Settings initial) {
        this.initial = initial;
        current = initial;
    }

    Settings current() {
        return current;
    }

    synchronized Reply set(String key, String value) {
        Optional<String> own = SparkSettings.ownKey(key);
        own.ifPresent(SessionSettings::requireChangeable);
        Settings changed = current.with(key, value);
        // Only the optimizer knows the names of its rules.
        OptionalRules.switches(changed);
        current = changed;
        return own.isPresent() || SparkSettings.FIXED.containsKey(key)
                ? show(key)
                : pairs().row(key, "<ignored: it only tunes Spark>");
    }

    /** One setting, or all if {@code key} is null. */
    synchronized Reply reset(@Nullable String key) {
        if (key == null) {
            current = initial;
        } else {
            SparkSettings.ownKey(key).ifPresent(own -> {
                requireChangeable(own);
                String value = initial.overrides().get(own);
                current = value == null ? current.without(own) : current.with(own, value);
            });
        }
        return Reply.nothing();
    }

    /** One setting, or all if {@code key} is null. */
    Reply show(@Nullable String key) {
        if (key != null && SparkSettings.isKey(key)) {
            return pairs().row(
                            key,
                            SparkSettings.valueOf(key, current)
                                    .orElseThrow(() -> new TroupeException(
                                            ErrorCode.UNKNOWN_SETTING, "`" + key + "` has no value in Troupe.")));
        }
        Map<String, String> overrides = current.overrides();
        Reply reply = pairs();
        for (Setting<?> setting : key == null ? Setting.all() : List.of(Setting.named(key))) {
            reply.row(setting.key(), overrides.getOrDefault(setting.key(), String.valueOf(setting.defaultValue())));
        }
        return reply;
    }

    private static Reply pairs() {
        return Reply.of(
                new StructField("key", Primitive.STRING, false), new StructField("value", Primitive.STRING, false));
    }

    private static void requireChangeable(String key) {
        if (Setting.named(key).scope() == Setting.Scope.ENGINE) {
            throw new TroupeException(
                    ErrorCode.INVALID_SETTING_VALUE,
                    "%s is read once, when the engine starts. Set it on Troupe.builder(), with --conf, in the JDBC URL, in application.conf or as a system property."
                            .formatted(key));
        }
    }
}
