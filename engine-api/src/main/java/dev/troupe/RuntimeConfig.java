package dev.troupe;

import dev.troupe.config.SparkSettings;
import dev.troupe.syntax.Statement;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** A session's settings by their keys. It takes Spark's keys too: see {@link SparkSettings}. */
public final class RuntimeConfig {
    private final Session session;

    RuntimeConfig(Session session) {
        this.session = session;
    }

    /** Changes a setting, as {@code SET} does. */
    public void set(String key, Object value) {
        session.run(new Statement.SetSetting(key, value.toString(), Origin.caller()));
    }

    /** A setting's value. An unknown key is an error. */
    public String get(String key) {
        return Objects.requireNonNull(session.run(new Statement.ShowSettings(key, Origin.caller()))
                .getFirst()
                .getString(1));
    }

    /** A setting's value, or {@code otherwise} if there is no such setting. */
    public String get(String key, String otherwise) {
        return contains(key) ? get(key) : otherwise;
    }

    /** Whether the key has a value. */
    public boolean contains(String key) {
        return SparkSettings.isKey(key)
                ? SparkSettings.valueOf(key, session.settings()).isPresent()
                : getAll().containsKey(key);
    }

    /** Troupe's own settings, ordered by key. */
    public Map<String, String> getAll() {
        Map<String, String> all = new TreeMap<>();
        session.run(new Statement.ShowSettings(null, Origin.caller()))
                .forEach(row -> all.put(String.valueOf(row.get(0)), String.valueOf(row.get(1))));
        return all;
    }

    /** Puts a setting back to what the session started with. */
    public void unset(String key) {
        session.run(new Statement.ResetSettings(key, Origin.caller()));
    }
}
