package dev.troupe.cluster;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.ObjectMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The serializers that Kryo lacks. */
final class Serializers {
    private Serializers() {}

    /** Any kind of list, set or map comes back unmodifiable, with its order and its nulls. */
    static Map<Class<?>, Serializer<?>> collections() {
        return Map.of(
                List.class,
                new Elements<List<?>>(list -> list, Collections::unmodifiableList),
                Set.class,
                new Elements<Set<?>>(set -> set, items -> Collections.unmodifiableSet(new LinkedHashSet<>(items))),
                Map.class,
                new Elements<Map<?, ?>>(Serializers::keysAndValues, Serializers::map));
    }

    private static Collection<?> keysAndValues(Map<?, ?> map) {
        return map.entrySet().stream()
                .flatMap(entry -> Stream.<Object>of(entry.getKey(), entry.getValue()))
                .toList();
    }

    private static Map<?, ?> map(List<?> keysAndValues) {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.size(); i += 2) {
            map.put(keysAndValues.get(i), keysAndValues.get(i + 1));
        }
        return Collections.unmodifiableMap(map);
    }

    private static final class Elements<T> extends Serializer<T> {
        private final Function<T, Collection<?>> takeApart;
        private final Function<List<?>, T> putTogether;

        Elements(Function<T, Collection<?>> takeApart, Function<List<?>, T> putTogether) {
            this.takeApart = takeApart;
            this.putTogether = putTogether;
        }

        @Override
        public void write(Kryo kryo, Output output, T whole) {
            Collection<?> elements = takeApart.apply(whole);
            output.writeVarInt(elements.size(), true);
            for (Object element : elements) {
                kryo.writeClassAndObject(output, element);
            }
        }

        @Override
        public T read(Kryo kryo, Input input, Class<? extends T> unused) {
            List<Object> elements = new ArrayList<>();
            for (int left = input.readVarInt(true); left > 0; left--) {
                elements.add(kryo.readClassAndObject(input));
            }
            return putTogether.apply(elements);
        }
    }

    /**
     * Writes an object once per message, and a number for each later use. Every origin in a plan refers to the same
     * SQL text, every split to the same path and every row to the same schema.
     */
    static final class OncePerMessage<T> extends Serializer<T> {
        private static final int FIRST_USE = 0;

        private final Serializer<T> content;

        OncePerMessage(Serializer<T> content) {
            this.content = content;
        }

        @Override
        public void write(Kryo kryo, Output output, T value) {
            IdentityHashMap<T, Integer> written = table(kryo, IdentityHashMap::new);
            Integer number = written.get(value);
            output.writeVarInt(number == null ? FIRST_USE : number, true);
            if (number == null) {
                content.write(kryo, output, value);
                written.put(value, written.size() + 1);
            }
        }

        @Override
        public T read(Kryo kryo, Input input, Class<? extends T> type) {
            List<T> seen = table(kryo, ArrayList::new);
            int number = input.readVarInt(true);
            if (number != FIRST_USE) {
                return seen.get(number - 1);
            }
            seen.add(content.read(kryo, input, type));
            return seen.getLast();
        }

        @SuppressWarnings("unchecked") // Kryo's context is raw. It is emptied after each message.
        private <M> M table(Kryo kryo, Supplier<M> empty) {
            ObjectMap<Object, M> context = kryo.getGraphContext();
            M table = context.get(this);
            if (table == null) {
                table = empty.get();
                context.put(this, table);
            }
            return table;
        }
    }
}
