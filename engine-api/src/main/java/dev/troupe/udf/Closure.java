package dev.troupe.udf;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A piece of the user's code with all that it has captured. As in Spark, each thread that runs it gets a copy of its
 * own, so what it captures need not be thread-safe.
 */
public final class Closure {
    /**
     * A closure between processes.
     *
     * @param loader the key under which {@link Loaders} knows its classes
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Packed(byte[] bytes, String loader) {}

    /** Troupe's own code around the user's, whose class loader is the one that counts. */
    public interface Adapter {
        /** The user's object. */
        Object adapted();
    }

    private final @Nullable Packed packed;
    private final @Nullable Object original;

    private Closure(@Nullable Packed packed, @Nullable Object original) {
        this.packed = packed;
        this.original = original;
    }

    /** The code as it is now. If it cannot be serialized, the error names what it has captured. */
    public static Closure copyOf(Object code) {
        return unpack(ClosureWriter.pack(code));
    }

    /** The very object, for as long as it stays in this JVM. */
    public static Closure sharing(Object code) {
        return new Closure(null, code);
    }

    /** The reverse of {@link #pack}. None of the user's code runs until the closure is opened. */
    public static Closure unpack(Packed packed) {
        return new Closure(packed, null);
    }

    /** The form in which it travels. */
    public Packed pack() {
        return packed != null ? packed : ClosureWriter.pack(Objects.requireNonNull(original));
    }

    /** The code, for one thread to run. */
    public <T> T open(Class<T> type) {
        return type.cast(original != null ? original : read(pack()));
    }

    private static Object read(Packed packed) {
        return read(packed.bytes(), Loaders.find(packed.loader()));
    }

    /** The object in {@link Packed#bytes}, whose classes {@code loader} has. */
    public static Object read(byte[] bytes, ClassLoader loader) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes)) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
                Class<?> primitive = Class.forPrimitiveName(type.getName());
                return primitive != null ? primitive : Class.forName(type.getName(), false, loader);
            }
        }) {
            return in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new TroupeException(
                    ErrorCode.FAILED_EXECUTE_UDF,
                    "A worker cannot load your code (%s). Put its classes in a jar on the class path, and submit that or connect with it."
                            .formatted(e),
                    Origin.UNKNOWN,
                    e);
        }
    }
}
