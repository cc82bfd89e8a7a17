package dev.troupe.cluster;

import com.esotericsoftware.kryo.util.Util;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The classes that may be serialized, found by walking from root types through sealed interfaces and record
 * components. A new plan node therefore needs no listing, and every process of one build finds the same classes.
 */
final class WireTypes {
    /** Types that Kryo writes itself. A component of type {@code Object} may hold these, boxes, or any class found. */
    private static final List<Class<?>> VALUES = List.of(
            String.class,
            byte[].class,
            BigDecimal.class,
            LocalDate.class,
            LocalDateTime.class,
            Instant.class,
            Period.class,
            Duration.class);

    /** Types whose implementations all travel as one. */
    private final List<Class<?>> families = new ArrayList<>(List.of(List.class, Set.class, Map.class, ZoneId.class));

    private final Set<Class<?>> found = new TreeSet<>(Comparator.comparing(Class::getName));

    WireTypes(List<Class<?>> roots, List<Surrogate<?, ?>> surrogates) {
        surrogates.forEach(surrogate -> families.add(surrogate.type()));
        found.addAll(VALUES);
        found.addAll(families);
        surrogates.forEach(surrogate -> visit(surrogate.form(), surrogate.type()));
        roots.forEach(root -> visit(root, root));
    }

    /** The classes to register, in the order of their ids. */
    List<Class<?>> classes() {
        return found.stream()
                .filter(type -> !type.isSealed() || type.isEnum() || families.contains(type))
                .toList();
    }

    /** The registered class that stands for {@code type}. */
    Class<?> familyOf(Class<?> type) {
        return families.stream()
                .filter(family -> family.isAssignableFrom(type))
                .findFirst()
                .orElse(type);
    }

    /** Differs, but for a collision, whenever a class, a component or an enum constant does. */
    String fingerprint() {
        String shapes = found.stream().map(WireTypes::shape).collect(Collectors.joining("\n"));
        return Long.toHexString(
                UUID.nameUUIDFromBytes(shapes.getBytes(StandardCharsets.UTF_8)).getMostSignificantBits());
    }

    private static String shape(Class<?> type) {
        Stream<String> parts = Stream.empty();
        if (type.isRecord()) {
            parts = Arrays.stream(type.getRecordComponents())
                    .map(component -> component.getGenericType().getTypeName() + " " + component.getName());
        } else if (type.isEnum()) {
            parts = Arrays.stream(type.getEnumConstants()).map(constant -> ((Enum<?>) constant).name());
        }
        return type.getName() + parts.toList();
    }

    private void visit(Type type, Class<?> owner) {
        switch (type) {
            case Class<?> plain -> visitClass(plain, owner);
            case WildcardType wildcard -> visit(wildcard.getUpperBounds()[0], owner);
            case ParameterizedType generic -> {
                Type raw = generic.getRawType();
                visit(raw, owner);
                if (raw == List.class || raw == Set.class || raw == Map.class) {
                    Arrays.stream(generic.getActualTypeArguments()).forEach(argument -> visit(argument, owner));
                }
            }
            default -> throw notPlainData(type, owner);
        }
    }

    private void visitClass(Class<?> type, Class<?> owner) {
        // Kryo registers the primitives and their boxes by itself.
        if (type.isPrimitive()
                || Util.isWrapperClass(type)
                || type == Object.class
                || !found.add(type)
                || type.isEnum()) {
            return;
        }
        if (type.isRecord()) {
            for (RecordComponent component : type.getRecordComponents()) {
                visit(component.getGenericType(), type);
            }
        } else if (type.isSealed()) {
            Arrays.stream(type.getPermittedSubclasses()).forEach(subclass -> visitClass(subclass, type));
        } else if (type.isArray()) {
            visitClass(type.getComponentType(), owner);
        } else {
            throw notPlainData(type, owner);
        }
    }

    private static IllegalArgumentException notPlainData(Type type, Class<?> owner) {
        return new IllegalArgumentException(
                "%s holds %s, which is no record, enum or sealed interface and has no surrogate"
                        .formatted(owner.getName(), type.getTypeName()));
    }
}
