package dev.troupe.cluster;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.function.Function;

/** Sends a class that is not a record, and its subclasses, in the form of another type that a {@link Codec} knows. */
public record Surrogate<T, S>(Class<T> type, Class<S> form, Function<T, S> toForm, Function<S, T> fromForm) {
    Serializer<T> serializer() {
        return new Serializer<>() {
            @Override
            public void write(Kryo kryo, Output output, T value) {
                kryo.writeClassAndObject(output, toForm.apply(value));
            }

            @Override
            public T read(Kryo kryo, Input input, Class<? extends T> unused) {
                return fromForm.apply(form.cast(kryo.readClassAndObject(input)));
            }
        };
    }
}
