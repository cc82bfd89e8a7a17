package dev.troupe;

import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import dev.troupe.udf.Aggregator;
import dev.troupe.udf.Closure;
import dev.troupe.udf.Folder;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Converts between SQL's values and those that an {@link Aggregator} declares. */
final class AggregatorFolder implements Folder, Closure.Adapter {
    private final Aggregator<Object, Object, Object> aggregator;
    private transient @Nullable Conversions conversions;

    /** With no {@code decodeBuffer}, the buffer has no SQL type and is serialized. */
    private record Conversions(
            StructType arguments,
            Function<Row, ?> decodeInput,
            StructType buffer,
            @Nullable Decoder decodeBuffer,
            DataType result) {}

    @SuppressWarnings("unchecked") // Values are decoded to the classes that it declares.
    AggregatorFolder(Aggregator<?, ?, ?> aggregator) {
        this.aggregator = (Aggregator<Object, Object, Object>) aggregator;
    }

    /** A decimal is taken as it comes, since a cast might round it. */
    List<DataType> parameters() {
        return conversions().arguments().types().stream()
                .map(type -> type instanceof DecimalType decimal && decimal.scale() > 0 ? Primitive.VOID : type)
                .toList();
    }

    DataType bufferType() {
        return conversions().buffer();
    }

    DataType resultType() {
        return conversions().result();
    }

    @Override
    public Object adapted() {
        return aggregator;
    }

    @Override
    public @Nullable Object start() {
        return aggregator.zero();
    }

    @Override
    public @Nullable Object add(@Nullable Object buffer, Row arguments) {
        return aggregator.reduce(buffer, conversions().decodeInput().apply(arguments));
    }

    @Override
    public @Nullable Object merge(@Nullable Object buffer, Row packed) {
        return aggregator.merge(buffer, unpack(packed));
    }

    @Override
    public Row pack(@Nullable Object buffer) {
        Object value = buffer == null || conversions().decodeBuffer() != null
                ? buffer
                : Closure.copyOf(buffer).pack().bytes();
        return JavaValues.checked(
                RowFactory.create(new Object[] {value}), conversions().buffer());
    }

    @Override
    public int arity() {
        return 1;
    }

    @Override
    public @Nullable Object callWith(@Nullable Object[] arguments) {
        return aggregator.finish(arguments[0] instanceof Row packed ? unpack(packed) : start());
    }

    private @Nullable Object unpack(Row packed) {
        Object value = packed.get(0);
        Decoder decoder = conversions().decodeBuffer();
        if (decoder != null) {
            return decoder.decode(value);
        }
        return value == null
                ? null
                : Closure.read((byte[]) value, aggregator.getClass().getClassLoader());
    }

    private Conversions conversions() {
        if (conversions == null) {
            Type[] types = typeArguments();
            StructType arguments = JavaTypes.columns(types[0]);
            // DECIMAL(38,18) would round what the user has computed.
            DataType kept = JavaTypes.find(types[1])
                    .filter(type -> !type.contains(DecimalType.class::isInstance))
                    .orElse(null);
            StructField buffer = new StructField("buffer", kept == null ? Primitive.BINARY : kept.queried());
            conversions = new Conversions(
                    arguments,
                    Decoders.ofRows(types[0], arguments),
                    StructType.of(buffer),
                    kept == null ? null : Decoders.of(types[1], buffer),
                    JavaTypes.of(types[2]));
        }
        return conversions;
    }

    private Type[] typeArguments() {
        Class<?> type = aggregator.getClass();
        while (type.getSuperclass() != Aggregator.class) {
            type = type.getSuperclass();
        }
        if (type.getGenericSuperclass() instanceof ParameterizedType declared) {
            return declared.getActualTypeArguments();
        }
        throw new TroupeException(
                ErrorCode.DATATYPE_MISMATCH,
                type.getName() + " must give Aggregator its three type arguments.",
                Origin.caller());
    }
}
