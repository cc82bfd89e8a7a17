package dev.troupe;

import dev.troupe.text.Suggestions;
import dev.troupe.types.ArrayType;
import dev.troupe.types.DataType;
import dev.troupe.types.StructType;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes records from rows. A component takes the column of its name, whatever the case and the underscores. */
final class RecordMapper<R extends Record> {
    private final Constructor<R> constructor;
    private final int[] columns;
    private final List<Class<?>> types;
    private final List<Class<?>> boxes;
    private final List<UnaryOperator<Object>> converters;

    RecordMapper(Class<R> type, StructType schema) {
        List<RecordComponent> components = List.of(type.getRecordComponents());
        columns = components.stream()
                .mapToInt(component -> columnOf(component, schema.names()))
                .toArray();
        types = components.stream().<Class<?>>map(RecordComponent::getType).toList();
        boxes = MethodType.methodType(void.class, types).wrap().parameterList().stream()
                .<Class<?>>map(box -> box.isRecord() ? Row.class : box)
                .toList();
        converters = IntStream.range(0, columns.length)
                .mapToObj(i -> converter(
                        components.get(i).getGenericType(),
                        schema.field(columns[i]).dataType()))
                .toList();
        try {
            constructor = type.getDeclaredConstructor(types.toArray(Class<?>[]::new));
        } catch (NoSuchMethodException e) {
            throw new AssertionError("Every record has a canonical constructor", e);
        }
        constructor.setAccessible(true);
    }

    R map(Row row) {
        @Nullable Object[] arguments = new Object[columns.length];
        for (int i = 0; i < columns.length; i++) {
            arguments[i] = row.isNullAt(columns[i]) && !types.get(i).isPrimitive()
                    ? null
                    : converters.get(i).apply(row.required(columns[i], boxes.get(i)));
        }
        try {
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            if (e instanceof InvocationTargetException && e.getCause() instanceof RuntimeException own) {
                throw own;
            }
            throw TroupeException.from(e);
        }
    }

    /** Makes records of the structs in a value, wherever the Java type has records. */
    private static UnaryOperator<Object> converter(Type wanted, DataType type) {
        if (wanted instanceof Class<?> record && record.isRecord() && type instanceof StructType struct) {
            RecordMapper<?> mapper = new RecordMapper<>(record.asSubclass(Record.class), struct);
            return value -> mapper.map((Row) value);
        }
        if (!(wanted instanceof ParameterizedType generic)
                || generic.getActualTypeArguments().length != type.children().size()) {
            return UnaryOperator.identity();
        }
        UnaryOperator<Object> first =
                converter(generic.getActualTypeArguments()[0], type.children().getFirst());
        if (type instanceof ArrayType) {
            return value -> ((List<?>) value)
                    .stream()
                            .map(item -> item == null ? null : first.apply(item))
                            .toList();
        }
        UnaryOperator<Object> second = converter(
                generic.getActualTypeArguments()[type.children().size() - 1],
                type.children().getLast());
        return value -> {
            Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
            ((Map<?, ?>) value)
                    .forEach((key, item) -> entries.put(first.apply(key), item == null ? null : second.apply(item)));
            return Collections.unmodifiableMap(entries);
        };
    }

    private static int columnOf(RecordComponent component, List<String> names) {
        String name = component.getName();
        int[] matches = IntStream.range(0, names.size())
                .filter(i -> names.contains(name)
                        ? names.get(i).equals(name)
                        : names.get(i).replace("_", "").equalsIgnoreCase(name.replace("_", "")))
                .toArray();
        if (matches.length == 1) {
            return matches[0];
        }
        String owner = component.getDeclaringRecord().getSimpleName() + "." + name;
        throw matches.length == 0
                ? new TroupeException(
                        ErrorCode.UNRESOLVED_COLUMN,
                        "There is no column for " + owner + "." + Suggestions.didYouMean(name, names),
                        Origin.caller())
                : new TroupeException(
                        ErrorCode.AMBIGUOUS_REFERENCE, "Several columns match " + owner + ".", Origin.caller());
    }
}
