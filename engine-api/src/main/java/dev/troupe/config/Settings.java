package dev.troupe.config;

import java.util.HashMap;
import java.util.Map;

/** The values, as text, that differ from the defaults. Each has been checked against its {@link Setting}. */
public record Settings(Map<String, String> overrides) {
    public static final Settings DEFAULTS = new Settings(Map.of());

    public Settings {
        overrides = Map.copyOf(overrides);
        overrides.forEach((key, text) -> Setting.named(key).parse(text));
    }

    public <T> T get(Setting<T> setting) {
        String text = overrides.get(setting.key());
        return text == null ? setting.defaultValue() : setting.parse(text);
    }

    /** The key may be one of {@link SparkSettings}. */
    public Settings with(String key, String text) {
        if (SparkSettings.isKey(key)) {
            return SparkSettings.apply(this, key, text);
        }
        Map<String, String> changed = new HashMap<>(overrides);
        changed.put(key, text);
        return new Settings(changed);
    }

    public Settings without(String key) {
        Map<String, String> changed = new HashMap<>(overrides);
        changed.remove(Setting.named(key).key());
        return new Settings(changed);
    }
}
