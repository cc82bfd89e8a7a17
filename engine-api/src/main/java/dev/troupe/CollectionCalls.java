package dev.troupe;

import org.jspecify.annotations.Nullable;

/** The part of {@link functions} for arrays, maps and structs. The parts extend one another, so that one import brings in all. */
abstract class CollectionCalls extends FormatCalls {
    /** An array of the arguments. */
    public static Column array(Column... values) {
        return Column.call("array", (Object[]) values);
    }

    /** An array of the arguments. Columns are given by name. */
    public static Column array(String x, String... more) {
        return Column.call("array", (Object[]) Column.named(x, more));
    }

    /** The array with x at its end. */
    public static Column array_append(Column array, @Nullable Object x) {
        return Column.call("array_append", array, x);
    }

    /** The array without its NULLs. */
    public static Column array_compact(Column array) {
        return Column.call("array_compact", array);
    }

    /** Whether x is an element; NULL if it is not, but NULL is. */
    public static Column array_contains(Column array, @Nullable Object x) {
        return Column.call("array_contains", array, x);
    }

    /** The first of each set of equal elements. */
    public static Column array_distinct(Column array) {
        return Column.call("array_distinct", array);
    }

    /** The elements of a that are not in b, each once. */
    public static Column array_except(Column a, Column b) {
        return Column.call("array_except", a, b);
    }

    /** The array with x at an index from 1, or from the end if it is negative. A gap is filled with NULL. */
    public static Column array_insert(Column array, Column index, Column x) {
        return Column.call("array_insert", array, index, x);
    }

    /** The elements of a that are in b, each once. */
    public static Column array_intersect(Column a, Column b) {
        return Column.call("array_intersect", a, b);
    }

    /** The greatest element that is not NULL. */
    public static Column array_max(Column array) {
        return Column.call("array_max", array);
    }

    /** The least element that is not NULL. */
    public static Column array_min(Column array) {
        return Column.call("array_min", array);
    }

    /** The index from 1 of the first element that equals x, or 0. */
    public static Column array_position(Column array, @Nullable Object x) {
        return Column.call("array_position", array, x);
    }

    /** The array with x at its start. */
    public static Column array_prepend(Column array, @Nullable Object x) {
        return Column.call("array_prepend", array, x);
    }

    /** The array without the elements that equal x. */
    public static Column array_remove(Column array, @Nullable Object x) {
        return Column.call("array_remove", array, x);
    }

    /** An array that holds x so many times. */
    public static Column array_repeat(Column x, Column count) {
        return Column.call("array_repeat", x, count);
    }

    /** An array that holds x so many times. */
    public static Column array_repeat(Column x, int count) {
        return Column.call("array_repeat", x, count);
    }

    /** The number of elements. */
    public static Column array_size(Column array) {
        return Column.call("array_size", array);
    }

    /** The array in ascending order with NULL last, or by (a, b) → a negative, zero or positive INT. */
    public static Column array_sort(Column array) {
        return Column.call("array_sort", array);
    }

    /** The elements of either array, each once. */
    public static Column array_union(Column a, Column b) {
        return Column.call("array_union", a, b);
    }

    /** Whether the arrays share an element; NULL if they do not, neither is empty, and one holds NULL. */
    public static Column arrays_overlap(Column a, Column b) {
        return Column.call("arrays_overlap", a, b);
    }

    /** An array of structs: the nth holds the nth element of each array, or NULL. */
    public static Column arrays_zip(Column... values) {
        return Column.call("arrays_zip", (Object[]) values);
    }

    /** The number of elements of an array, or of entries of a map. */
    public static Column cardinality(Column x) {
        return Column.call("cardinality", x);
    }

    /** The value of a map, or the element of an array at an index from 1, or from the end if it is negative. */
    public static Column element_at(Column x, @Nullable Object key) {
        return Column.call("element_at", x, key);
    }

    /** The elements of an array of arrays; NULL if one of those is. */
    public static Column flatten(Column arrays) {
        return Column.call("flatten", arrays);
    }

    /** The element at an index from 0, or NULL if there is none. */
    public static Column get(Column array, Column index) {
        return Column.call("get", array, index);
    }

    /** A map of the given keys and values. */
    public static Column map(Column... values) {
        return Column.call("map", (Object[]) values);
    }

    /** The entries of all the maps. */
    public static Column map_concat(Column... values) {
        return Column.call("map_concat", (Object[]) values);
    }

    /** Whether the map has the key. */
    public static Column map_contains_key(Column map, @Nullable Object key) {
        return Column.call("map_contains_key", map, key);
    }

    /** The entries, as an array of structs of a key and a value. */
    public static Column map_entries(Column map) {
        return Column.call("map_entries", map);
    }

    /** A map of two arrays of one size. */
    public static Column map_from_arrays(Column keys, Column values) {
        return Column.call("map_from_arrays", keys, values);
    }

    /** A map of an array of structs of a key and a value; NULL if one of those is. */
    public static Column map_from_entries(Column entries) {
        return Column.call("map_from_entries", entries);
    }

    /** The keys, as an array. */
    public static Column map_keys(Column map) {
        return Column.call("map_keys", map);
    }

    /** The values, as an array. */
    public static Column map_values(Column map) {
        return Column.call("map_values", map);
    }

    /** A struct of the given names and values. */
    public static Column named_struct(Column... values) {
        return Column.call("named_struct", (Object[]) values);
    }

    /** The integers, dates or timestamps from start to stop. */
    public static Column sequence(Column start, Column stop) {
        return Column.call("sequence", start, stop);
    }

    /** The integers, dates or timestamps from start to stop. */
    public static Column sequence(Column start, Column stop, Column step) {
        return Column.call("sequence", start, stop, step);
    }

    /** The array in random order. */
    public static Column shuffle(Column array) {
        return Column.call("shuffle", array);
    }

    /** The array in random order. */
    public static Column shuffle(Column array, Column seed) {
        return Column.call("shuffle", array, seed);
    }

    /** The number of elements of an array, or of entries of a map. */
    public static Column size(Column x) {
        return Column.call("size", x);
    }

    /** Up to length elements from an index from 1, or from the end if it is negative. */
    public static Column slice(Column array, Column start, Column length) {
        return Column.call("slice", array, start, length);
    }

    /** Up to length elements from an index from 1, or from the end if it is negative. */
    public static Column slice(Column array, int start, int length) {
        return Column.call("slice", array, start, length);
    }

    /** The array in order. NULL is the least value. */
    public static Column sort_array(Column array) {
        return Column.call("sort_array", array);
    }

    /** The array in order. NULL is the least value. */
    public static Column sort_array(Column array, boolean ascending) {
        return Column.call("sort_array", array, ascending);
    }

    /** A struct whose fields are named after the arguments, or else col1, col2 and so on. */
    public static Column struct(Column... values) {
        return Column.call("struct", (Object[]) values);
    }

    /** A struct whose fields are named after the arguments, or else col1, col2 and so on. Columns are given by name. */
    public static Column struct(String x, String... more) {
        return Column.call("struct", (Object[]) Column.named(x, more));
    }

    /** Like element_at, but NULL for an index outside the array. */
    public static Column try_element_at(Column x, Column key) {
        return Column.call("try_element_at", x, key);
    }
}
