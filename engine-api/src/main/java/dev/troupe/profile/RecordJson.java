package dev.troupe.profile;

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
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Maps records of numbers, strings, lists and further such records to JSON and back. */
final class RecordJson {
    private RecordJson() {}

    static String write(Record value) {
        return ConfigValueFactory.fromAnyRef(plain(value)).render(ConfigRenderOptions.concise());
    }

    static <T extends Record> T read(String json, Class<T> type) {
        try {
            ConfigParseOptions strict = ConfigParseOptions.defaults().setSyntax(ConfigSyntax.JSON);
            return record(ConfigFactory.parseString(json, strict), type);
        } catch (ConfigException e) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE,
                    "This is not the JSON of a profile: " + e.getMessage(),
                    Origin.UNKNOWN,
                    e);
        }
    }

    private static Object plain(Object value) {
        if (!(value instanceof Record)) {
            return value instanceof List<?> list
                    ? list.stream().map(RecordJson::plain).toList()
                    : value;
        }
        Map<String, Object> fields = new HashMap<>();
        for (RecordComponent component : value.getClass().getRecordComponents()) {
            try {
                fields.put(component.getName(), plain(component.getAccessor().invoke(value)));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(component.toString(), e);
            }
        }
        return fields;
    }

    private static <T> T record(Config fields, Class<T> type) {
        RecordComponent[] components = type.getRecordComponents();
        Object[] values = Arrays.stream(components)
                .map(component -> field(fields, component))
                .toArray();
        try {
            return type.getConstructor(Arrays.stream(components)
                            .map(RecordComponent::getType)
                            .toArray(Class<?>[]::new))
                    .newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(type.getName(), e);
        }
    }

    private static Object field(Config fields, RecordComponent component) {
        String name = component.getName();
        if (component.getGenericType() instanceof ParameterizedType list) {
            Class<?> element = (Class<?>) list.getActualTypeArguments()[0];
            return element.isRecord()
                    ? fields.getConfigList(name).stream()
                            .map(each -> record(each, element))
                            .toList()
                    : fields.getIntList(name);
        }
        return switch (component.getType().getName()) {
            case "int" -> fields.getInt(name);
            case "long" -> fields.getLong(name);
            case "double" -> fields.getDouble(name);
            default -> fields.getString(name);
        };
    }
}
