package dev.troupe.cluster;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.ByteBufferInput;
import com.esotericsoftware.kryo.io.ByteBufferOutput;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.RecordSerializer;
import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.types.StructType;
import dev.troupe.udf.Closure;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/** Turns plain data into bytes and back, with Kryo. It makes only the classes that its roots lead to. Thread-safe. */
public final class Codec {
    /** A level of a plan or an expression takes two: its record and its list of children. */
    static final int MAX_DEPTH = 2048;

    private static final int FIRST_ID = 16;

    /** A failure travels without its cause and stack trace, which belong to the node's log. */
    record Failure(ErrorCode code, String problem, Origin origin) {}

    /** A value's bytes, and the keys of the class loaders that its closures need. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Encoded(byte[] bytes, Set<String> loaders) {}

    private static final ScopedValue<Set<String>> LOADERS = ScopedValue.newInstance();

    private final List<Surrogate<?, ?>> surrogates = new ArrayList<>();
    private final WireTypes types;
    private final String fingerprint;
    private final Queue<Kryo> idle = new ConcurrentLinkedQueue<>();

    /** A codec for whatever can be reached from {@code roots}, which must all be plain data or have a surrogate. */
    public Codec(List<Class<?>> roots, List<Surrogate<?, ?>> surrogates) {
        this.surrogates.addAll(surrogates);
        this.surrogates.add(new Surrogate<>(
                TroupeException.class,
                Failure.class,
                error -> new Failure(error.code(), error.problem(), error.origin()),
                failure -> new TroupeException(failure.code(), failure.problem(), failure.origin())));
        this.surrogates.add(new Surrogate<>(Closure.class, Closure.Packed.class, Codec::pack, Closure::unpack));
        types = new WireTypes(roots, this.surrogates);
        fingerprint = types.fingerprint();
    }

    /** Two codecs understand each other if this is equal. */
    public String fingerprint() {
        return fingerprint;
    }

    public byte[] encode(Object value) {
        Output output = new Output(1024, -1);
        write(value, output);
        return output.toBytes();
    }

    public Encoded encodeWithLoaders(Object value) {
        Set<String> loaders = new HashSet<>();
        return new Encoded(ScopedValue.where(LOADERS, loaders).call(() -> encode(value)), loaders);
    }

    public <T> T decode(byte[] bytes, Class<T> type) {
        return read(new Input(bytes), type);
    }

    void encode(Object value, ByteBuffer target) {
        write(value, new ByteBufferOutput(target));
    }

    <T> T decode(ByteBuffer bytes, Class<T> type) {
        return read(new ByteBufferInput(bytes), type);
    }

    private static Closure.Packed pack(Closure closure) {
        Closure.Packed packed = closure.pack();
        if (LOADERS.isBound()) {
            LOADERS.get().add(packed.loader());
        }
        return packed;
    }

    private void write(Object value, Output output) {
        borrow(kryo -> {
            kryo.writeClassAndObject(output, value);
            return output;
        });
    }

    private <T> T read(Input input, Class<T> type) {
        // No element is shorter than a byte, so a longer array is a lie.
        input.setMaxArraySize(input.limit() - input.position());
        return borrow(kryo -> type.cast(Objects.requireNonNull(kryo.readClassAndObject(input))));
    }

    /** An instance that has failed may be in any state, so it does not go back. */
    private <T> T borrow(Function<Kryo, T> work) {
        Kryo kryo = Objects.requireNonNullElseGet(idle.poll(), this::newKryo);
        try {
            T result = work.apply(kryo);
            idle.add(kryo);
            return result;
        } catch (RuntimeException | StackOverflowError e) {
            throw explain(e);
        }
    }

    private static TroupeException explain(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof StackOverflowError
                    || String.valueOf(cause.getMessage()).startsWith("Max depth exceeded")) {
                return new TroupeException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "The query is nested too deeply to be sent: the limit is about %d levels."
                                .formatted(MAX_DEPTH / 2));
            }
        }
        return TroupeException.from(failure);
    }

    /** Kryo comes with strings registered, and so has no default for them. */
    private static Serializer<?> builtIn(Kryo kryo, Class<?> type) {
        return type == String.class ? kryo.getSerializer(type) : kryo.getDefaultSerializer(type);
    }

    private Kryo newKryo() {
        Kryo kryo = new Kryo() {
            @Override
            @SuppressWarnings("rawtypes") // As in Kryo.
            public Registration getRegistration(Class type) {
                Registration exact = getClassResolver().getRegistration(type);
                return exact != null ? exact : super.getRegistration(types.familyOf(type));
            }
        };
        kryo.setRegistrationRequired(true);
        kryo.setMaxDepth(MAX_DEPTH);
        kryo.setOptimizedGenerics(false);
        Map<Class<?>, Serializer<?>> special = new HashMap<>(Serializers.collections());
        surrogates.forEach(surrogate -> special.put(surrogate.type(), surrogate.serializer()));
        int id = FIRST_ID;
        for (Class<?> type : types.classes()) {
            Serializer<?> serializer = special.get(type);
            if (serializer == null) {
                serializer = type.isRecord() ? new RecordSerializer<>(type) : builtIn(kryo, type);
            }
            if (type == String.class || type == StructType.class) {
                serializer = new Serializers.OncePerMessage<>(serializer);
            }
            kryo.register(new Registration(type, serializer, id++));
        }
        return kryo;
    }
}
