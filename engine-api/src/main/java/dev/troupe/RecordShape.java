package dev.troupe;

import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the records of one class apart and puts them together, by method handles. */
final class RecordShape {
    private static final ClassValue<RecordShape> SHAPES = new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> type) {
            try {
                return new RecordShape(type);
            } catch (ReflectiveOperationException | InaccessibleObjectException e) {
                throw new TroupeException(
                        ErrorCode.DATATYPE_MISMATCH,
                        "Troupe cannot use the record " + type.getName() + ". Open its package to Troupe.",
                        Origin.caller(),
                        e);
            }
        }
    };

    private final List<RecordComponent> components;
    private final StructType names;
    private final MethodHandle constructor;
    private final MethodHandle[] accessors;

    private RecordShape(Class<?> type) throws ReflectiveOperationException {
        components = List.of(type.getRecordComponents());
        names = new StructType(components.stream()
                .map(component -> new StructField(component.getName(), Primitive.VOID))
                .toList());
        Constructor<?> canonical = type.getDeclaredConstructor(
                components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
        canonical.setAccessible(true);
        constructor = MethodHandles.lookup()
                .unreflectConstructor(canonical)
                .asSpreader(Object[].class, components.size())
                .asType(MethodType.methodType(Object.class, Object[].class));
        accessors = new MethodHandle[components.size()];
        for (int i = 0; i < accessors.length; i++) {
            Method accessor = components.get(i).getAccessor();
            accessor.setAccessible(true);
            accessors[i] = MethodHandles.lookup()
                    .unreflect(accessor)
                    .asType(MethodType.methodType(Object.class, Record.class));
        }
    }

    static RecordShape of(Class<?> type) {
        return SHAPES.get(type);
    }

    /** The components' values as they are, in a row whose types are open. */
    static Row values(Record record) {
        RecordShape shape = of(record.getClass());
        @Nullable Object[] values = new Object[shape.accessors.length];
        try {
            for (int i = 0; i < values.length; i++) {
                values[i] = (Object) shape.accessors[i].invokeExact(record);
            }
        } catch (Throwable e) {
            throw unchecked(e);
        }
        return new Row(shape.names, values);
    }

    List<RecordComponent> components() {
        return components;
    }

    Object create(@Nullable Object[] values) {
        try {
            return (Object) constructor.invokeExact(values);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    /** What a record's own code throws reaches its caller as it is. */
    private static RuntimeException unchecked(Throwable failure) {
        return failure instanceof RuntimeException own ? own : TroupeException.from(failure);
    }
}
