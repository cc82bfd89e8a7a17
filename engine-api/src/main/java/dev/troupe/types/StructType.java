package dev.troupe.types;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Named fields in order: the columns of a table or a result, or the type of a struct. */
public record StructType(List<StructField> fields) implements DataType {
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_]\\w*");

    /** A struct of no fields, to {@link #add} to. */
    public StructType() {
        this(List.of());
    }

    public StructType {
        fields = List.copyOf(fields);
    }

    public static StructType of(StructField... fields) {
        return new StructType(List.of(fields));
    }

    /** Reads a list of columns such as {@code a INT, b ARRAY<STRING>}, or a {@code STRUCT} type. */
    public static StructType fromDDL(String text) {
        if (DataType.fromDDL(text) instanceof StructType struct) {
            return struct;
        }
        throw new TroupeException(
                ErrorCode.PARSE_SYNTAX_ERROR,
                "'" + text + "' is one type, not a list of columns such as 'a INT, b STRING'.");
    }

    /** This struct with one more field, whose type is given as SQL. */
    public StructType add(String name, String type) {
        return add(name, DataType.fromDDL(type));
    }

    /** This struct with one more field. */
    public StructType add(StructField field) {
        return new StructType(Stream.concat(fields.stream(), Stream.of(field)).toList());
    }

    /** This struct with one more field, which may be NULL. */
    public StructType add(String name, DataType type) {
        return add(new StructField(name, type));
    }

    /** This struct with one more field. */
    public StructType add(String name, DataType type, boolean nullable) {
        return add(new StructField(name, type, nullable));
    }

    @Override
    public String sql() {
        return fields.stream().map(field -> declaration(field, ": ")).collect(Collectors.joining(", ", "STRUCT<", ">"));
    }

    /** The fields as {@code CREATE TABLE} lists them. */
    public String toDDL() {
        return fields.stream().map(field -> declaration(field, " ")).collect(Collectors.joining(","));
    }

    private static String declaration(StructField field, String separator) {
        String name = PLAIN_NAME.matcher(field.name()).matches()
                ? field.name()
                : "`" + field.name().replace("`", "``") + "`";
        return name + separator + field.dataType().sql() + (field.nullable() ? "" : " NOT NULL");
    }

    @Override
    public List<DataType> children() {
        return types();
    }

    @Override
    public StructType withChildren(List<DataType> children) {
        return new StructType(IntStream.range(0, size())
                .mapToObj(i -> new StructField(field(i).name(), children.get(i)))
                .toList());
    }

    public int size() {
        return fields.size();
    }

    public StructField field(int index) {
        return fields.get(index);
    }

    public List<String> names() {
        return fields.stream().map(StructField::name).toList();
    }

    public List<DataType> types() {
        return fields.stream().map(StructField::dataType).toList();
    }
}
