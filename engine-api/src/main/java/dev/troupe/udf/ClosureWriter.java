package dev.troupe.udf;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serializes a closure, and remembers what it has written, so that a failure can name who holds the culprit. */
final class ClosureWriter extends ObjectOutputStream {
    private final ClassLoader loader;
    private final List<Object> written = new ArrayList<>();
    private final Set<String> classes = new HashSet<>();

    private ClosureWriter(OutputStream bytes, ClassLoader loader) throws IOException {
        super(bytes);
        this.loader = loader;
        enableReplaceObject(true);
    }

    static Closure.Packed pack(Object code) {
        ClassLoader loader = (code instanceof Closure.Adapter adapter ? adapter.adapted() : code)
                .getClass()
                .getClassLoader();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ClosureWriter writer = new ClosureWriter(bytes, loader)) {
            writer.writeObject(code);
            writer.flush();
            return new Closure.Packed(bytes.toByteArray(), Loaders.notePacked(loader, writer.classes));
        } catch (IOException e) {
            String cause = e instanceof NotSerializableException ? e.getMessage() : e.toString();
            throw new TroupeException(
                    ErrorCode.NOT_SERIALIZABLE,
                    "The function cannot be sent to the workers: " + cause + ".",
                    Origin.UNKNOWN,
                    e);
        }
    }

    @Override
    protected void annotateClass(Class<?> type) {
        classes.add((type.isArray() ? type.getComponentType() : type).getName());
    }

    @Override
    protected Object replaceObject(Object value) throws IOException {
        if (value instanceof Serializable) {
            written.add(value);
            return value;
        }
        String holder = written.reversed().stream()
                .flatMap(owner -> placeIn(owner, value).stream())
                .findFirst()
                .orElse("it holds an object");
        throw new NotSerializableException("%s, and %s is not Serializable"
                .formatted(holder, value.getClass().getName()));
    }

    @SuppressWarnings("ReferenceEquality")
    private Optional<String> placeIn(Object owner, Object value) {
        if (owner instanceof SerializedLambda lambda) {
            return IntStream.range(0, lambda.getCapturedArgCount())
                    .filter(i -> lambda.getCapturedArg(i) == value)
                    .mapToObj(i -> Lambdas.describeCapture(lambda, i, loader))
                    .findFirst();
        }
        return Stream.<Class<?>>iterate(owner.getClass(), Objects::nonNull, Class::getSuperclass)
                .flatMap(type -> Stream.of(type.getDeclaredFields()))
                .filter(field -> valueOf(field, owner) == value)
                .map(field -> "it reaches the field `%s` of %s"
                        .formatted(field.getName(), field.getDeclaringClass().getName()))
                .findFirst();
    }

    private static @Nullable Object valueOf(Field field, Object owner) {
        try {
            boolean isWritten = (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0;
            return isWritten && field.trySetAccessible() ? field.get(owner) : null;
        } catch (IllegalAccessException e) {
            throw new AssertionError("The field was made accessible", e);
        }
    }
}
