package dev.troupe;

import java.util.stream.Stream;

/** The part of {@link functions} for conditionals, bits and random values. The parts extend one another, so that one import brings in all. */
abstract class GeneralCalls {
    /** NULL if the condition is true; otherwise it fails the query. */
    public static Column assert_true(Column condition) {
        return Column.call("assert_true", condition);
    }

    /** NULL if the condition is true; otherwise it fails the query. */
    public static Column assert_true(Column condition, Column message) {
        return Column.call("assert_true", condition, message);
    }

    /** The integer in binary digits. */
    public static Column bin(Column x) {
        return Column.call("bin", x);
    }

    /** The integer in binary digits. The column is given by name. */
    public static Column bin(String x) {
        return Column.call("bin", functions.col(x));
    }

    /** The number of bits that are set in a boolean, or in an integer widened to 64 bits. */
    public static Column bit_count(Column x) {
        return Column.call("bit_count", x);
    }

    /** The bit at a position, counted from 0 on the right. */
    public static Column bit_get(Column x, Column position) {
        return Column.call("bit_get", x, position);
    }

    /** The position of an integer within its bitmap. */
    public static Column bitmap_bit_position(Column x) {
        return Column.call("bitmap_bit_position", x);
    }

    /** Which bitmap of 32,768 bits an integer belongs to. */
    public static Column bitmap_bucket_number(Column x) {
        return Column.call("bitmap_bucket_number", x);
    }

    /** The integer with every bit flipped. */
    public static Column bitwise_not(Column x) {
        return Column.call("~", x);
    }

    /** The first argument that is not NULL. */
    public static Column coalesce(Column... values) {
        return Column.call("coalesce", (Object[]) values);
    }

    /** A number of 64 bits written in another base, from 2 to 36; signed if that is negative. */
    public static Column conv(Column digits, int from, int to) {
        return Column.call("conv", digits, from, to);
    }

    /** Whether a equals b or both are NULL. */
    public static Column equal_null(Column a, Column b) {
        return Column.call("equal_null", a, b);
    }

    /** The bit at a position, counted from 0 on the right. */
    public static Column getbit(Column x, Column position) {
        return Column.call("getbit", x, position);
    }

    /** The largest argument that is not NULL. */
    public static Column greatest(Column... values) {
        return Column.call("greatest", (Object[]) values);
    }

    /** The largest argument that is not NULL. Columns are given by name. */
    public static Column greatest(String a, String... more) {
        return Column.call("greatest", (Object[]) Column.named(a, more));
    }

    /** The value of a, or of b if a is NULL. */
    public static Column ifnull(Column a, Column b) {
        return Column.call("ifnull", a, b);
    }

    /** Whether x is not NULL. */
    public static Column isnotnull(Column x) {
        return Column.call("isnotnull", x);
    }

    /** Whether x is NULL. */
    public static Column isnull(Column x) {
        return Column.call("isnull", x);
    }

    /** The smallest argument that is not NULL. */
    public static Column least(Column... values) {
        return Column.call("least", (Object[]) values);
    }

    /** The smallest argument that is not NULL. Columns are given by name. */
    public static Column least(String a, String... more) {
        return Column.call("least", (Object[]) Column.named(a, more));
    }

    /** A number that no other row gets, and that rises within each stream of rows. */
    public static Column monotonically_increasing_id() {
        return Column.call("monotonically_increasing_id");
    }

    /** The value of a, or of b if a is NaN. */
    public static Column nanvl(Column a, Column b) {
        return Column.call("nanvl", a, b);
    }

    /** Whether the condition is false. */
    public static Column not(Column condition) {
        return Column.call("not", condition);
    }

    /** NULL if a equals b, and otherwise a. */
    public static Column nullif(Column a, Column b) {
        return Column.call("nullif", a, b);
    }

    /** NULL if x is zero, and otherwise x. */
    public static Column nullifzero(Column x) {
        return Column.call("nullifzero", x);
    }

    /** The value of a, or of b if a is NULL. */
    public static Column nvl(Column a, Column b) {
        return Column.call("nvl", a, b);
    }

    /** The value of a if x is not NULL, and otherwise of b. */
    public static Column nvl2(Column x, Column a, Column b) {
        return Column.call("nvl2", x, a, b);
    }

    /** Fails the query with the message. */
    public static Column raise_error(Column message) {
        return Column.call("raise_error", message);
    }

    /** A random number from 0 up to 1. */
    public static Column rand() {
        return Column.call("rand");
    }

    /** A random number from 0 up to 1. */
    public static Column rand(long seed) {
        return Column.call("rand", seed);
    }

    /** A random number from the standard normal distribution. */
    public static Column randn() {
        return Column.call("randn");
    }

    /** A random number from the standard normal distribution. */
    public static Column randn(long seed) {
        return Column.call("randn", seed);
    }

    /** A random number from 0 up to 1. */
    public static Column random() {
        return Column.call("random");
    }

    /** A random number from 0 up to 1. */
    public static Column random(Column seed) {
        return Column.call("random", seed);
    }

    /** A random text of letters and digits. */
    public static Column randstr(Column length) {
        return Column.call("randstr", length);
    }

    /** A random text of letters and digits. */
    public static Column randstr(Column length, Column seed) {
        return Column.call("randstr", length, seed);
    }

    /** The bits moved to the left. */
    public static Column shiftleft(Column x, int bits) {
        return Column.call("shiftleft", x, bits);
    }

    /** The bits moved to the right, keeping the sign. */
    public static Column shiftright(Column x, int bits) {
        return Column.call("shiftright", x, bits);
    }

    /** The bits moved to the right, with zeros coming in. */
    public static Column shiftrightunsigned(Column x, int bits) {
        return Column.call("shiftrightunsigned", x, bits);
    }

    /** The number of the stream of rows that this row is in. */
    public static Column spark_partition_id() {
        return Column.call("spark_partition_id");
    }

    /** A random number between two constants, which is whole if they are. */
    public static Column uniform(Column low, Column high) {
        return Column.call("uniform", low, high);
    }

    /** A random number between two constants, which is whole if they are. */
    public static Column uniform(Column low, Column high, Column seed) {
        return Column.call("uniform", low, high, seed);
    }

    /** The current schema. */
    public static Column current_schema() {
        return Column.call("current_schema");
    }

    /** The current schema. */
    public static Column current_database() {
        return Column.call("current_database");
    }

    /** Always {@code spark_catalog}. */
    public static Column current_catalog() {
        return Column.call("current_catalog");
    }

    /** The user that the engine's process runs as. */
    public static Column current_user() {
        return Column.call("current_user");
    }

    /** A random UUID. */
    public static Column uuid() {
        return Column.call("uuid");
    }

    /** A random UUID, the same in each run. */
    public static Column uuid(Column seed) {
        return Column.call("uuid", seed);
    }

    /** Zero if x is NULL, and otherwise x. */
    public static Column zeroifnull(Column x) {
        return Column.call("zeroifnull", x);
    }

    static Object[] joined(Object first, Object[] rest) {
        return Stream.concat(Stream.of(first), Stream.of(rest)).toArray();
    }
}
