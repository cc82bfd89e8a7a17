package dev.troupe;

/** The part of {@link functions} for dates, times and intervals. The parts extend one another, so that one import brings in all. */
abstract class TimeCalls extends TextCalls {
    /** The same day so many months later, or that month's last. */
    public static Column add_months(Column date, Column months) {
        return Column.call("add_months", date, months);
    }

    /** The same day so many months later, or that month's last. */
    public static Column add_months(Column date, int months) {
        return Column.call("add_months", date, months);
    }

    /** What clocks in one zone show when those in another, or in the session's, show this time. */
    public static Column convert_timezone(Column to, Column timestamp) {
        return Column.call("convert_timezone", to, timestamp);
    }

    /** What clocks in one zone show when those in another, or in the session's, show this time. */
    public static Column convert_timezone(Column from, Column to, Column timestamp) {
        return Column.call("convert_timezone", from, to, timestamp);
    }

    /** The date at the start of the query, in the session's time zone. */
    public static Column curdate() {
        return Column.call("curdate");
    }

    /** The date at the start of the query, in the session's time zone. */
    public static Column current_date() {
        return Column.call("current_date");
    }

    /** The window of this length, such as {@code 10 minutes}, that a time is in: a struct {@code window} of start and end. */
    public static Column window(Column time, String length) {
        return Column.call("window", time, length);
    }

    /** A row for each window of this length that a time is in, where one starts every {@code slide}. */
    public static Column window(Column time, String length, String slide) {
        return Column.call("window", time, length, slide);
    }

    /** The same, with windows that start so long after 1970 began in UTC. */
    public static Column window(Column time, String length, String slide, String start) {
        return Column.call("window", time, length, slide, start);
    }

    /** The instant at the start of the query. */
    public static Column current_timestamp() {
        return Column.call("current_timestamp");
    }

    /** The session's time zone. */
    public static Column current_timezone() {
        return Column.call("current_timezone");
    }

    /** The date so many days later. */
    public static Column date_add(Column date, Column days) {
        return Column.call("date_add", date, days);
    }

    /** The date so many days later. */
    public static Column date_add(Column date, int days) {
        return Column.call("date_add", date, days);
    }

    /** The number of days from start to end. */
    public static Column date_diff(Column end, Column start) {
        return Column.call("date_diff", end, start);
    }

    /** The timestamp written by a pattern such as 'yyyy-MM-dd HH:mm'. */
    public static Column date_format(Column timestamp, String pattern) {
        return Column.call("date_format", timestamp, pattern);
    }

    /** The date so many days after 1970-01-01. */
    public static Column date_from_unix_date(Column days) {
        return Column.call("date_from_unix_date", days);
    }

    /** A field, such as 'year' or 'second', of a date, timestamp or interval. */
    public static Column date_part(Column field, Column source) {
        return Column.call("date_part", field, source);
    }

    /** The date so many days earlier. */
    public static Column date_sub(Column date, Column days) {
        return Column.call("date_sub", date, days);
    }

    /** The date so many days earlier. */
    public static Column date_sub(Column date, int days) {
        return Column.call("date_sub", date, days);
    }

    /** The start of the timestamp's 'year', 'quarter', 'month', 'week', 'day', 'hour', 'minute', 'second' or 'millisecond'; NULL for other units. */
    public static Column date_trunc(String unit, Column timestamp) {
        return Column.call("date_trunc", unit, timestamp);
    }

    /** The date so many days later. */
    public static Column dateadd(Column date, Column days) {
        return Column.call("dateadd", date, days);
    }

    /** The number of days from start to end. */
    public static Column datediff(Column end, Column start) {
        return Column.call("datediff", end, start);
    }

    /** A field, such as 'year' or 'second', of a date, timestamp or interval. */
    public static Column datepart(Column field, Column source) {
        return Column.call("datepart", field, source);
    }

    /** The day of the month. */
    public static Column day(Column date) {
        return Column.call("day", date);
    }

    /** The first three letters of the day's English name. */
    public static Column dayname(Column date) {
        return Column.call("dayname", date);
    }

    /** The day of the month. */
    public static Column dayofmonth(Column date) {
        return Column.call("dayofmonth", date);
    }

    /** The day of the week, from 1 for Sunday to 7. */
    public static Column dayofweek(Column date) {
        return Column.call("dayofweek", date);
    }

    /** The day of the year, from 1 to 366. */
    public static Column dayofyear(Column date) {
        return Column.call("dayofyear", date);
    }

    /** A field, such as 'year' or 'second', of a date, timestamp or interval. */
    public static Column extract(Column field, Column source) {
        return Column.call("extract", field, source);
    }

    /** The time so many seconds after 1970, as text. */
    public static Column from_unixtime(Column seconds) {
        return Column.call("from_unixtime", seconds);
    }

    /** The time so many seconds after 1970, as text. */
    public static Column from_unixtime(Column seconds, String pattern) {
        return Column.call("from_unixtime", seconds, pattern);
    }

    /** The timestamp moved on by the zone's offset from UTC. */
    public static Column from_utc_timestamp(Column timestamp, Column zone) {
        return Column.call("from_utc_timestamp", timestamp, zone);
    }

    /** The timestamp moved on by the zone's offset from UTC. */
    public static Column from_utc_timestamp(Column timestamp, String zone) {
        return Column.call("from_utc_timestamp", timestamp, zone);
    }

    /** The hour, from 0 to 23. */
    public static Column hour(Column timestamp) {
        return Column.call("hour", timestamp);
    }

    /** The last day of the date's month. */
    public static Column last_day(Column date) {
        return Column.call("last_day", date);
    }

    /** The wall-clock time at the start of the query, in the session's time zone. */
    public static Column localtimestamp() {
        return Column.call("localtimestamp");
    }

    /** The date with these fields. */
    public static Column make_date(Column year, Column month, Column day) {
        return Column.call("make_date", year, month, day);
    }

    /** The interval of so many days, hours, minutes and seconds. */
    public static Column make_dt_interval() {
        return Column.call("make_dt_interval");
    }

    /** The interval of so many days, hours, minutes and seconds. */
    public static Column make_dt_interval(Column days) {
        return Column.call("make_dt_interval", days);
    }

    /** The interval of so many days, hours, minutes and seconds. */
    public static Column make_dt_interval(Column days, Column hours) {
        return Column.call("make_dt_interval", days, hours);
    }

    /** The interval of so many days, hours, minutes and seconds. */
    public static Column make_dt_interval(Column days, Column hours, Column minutes) {
        return Column.call("make_dt_interval", days, hours, minutes);
    }

    /** The interval of so many days, hours, minutes and seconds. */
    public static Column make_dt_interval(Column days, Column hours, Column minutes, Column seconds) {
        return Column.call("make_dt_interval", days, hours, minutes, seconds);
    }

    /** The instant with these fields in a zone, or in the session's. */
    public static Column make_timestamp(
            Column year, Column month, Column day, Column hour, Column minute, Column second) {
        return Column.call("make_timestamp", year, month, day, hour, minute, second);
    }

    /** The instant with these fields in a zone, or in the session's. */
    public static Column make_timestamp(
            Column year, Column month, Column day, Column hour, Column minute, Column second, Column zone) {
        return Column.call("make_timestamp", year, month, day, hour, minute, second, zone);
    }

    /** The instant with these fields in a zone, or in the session's. */
    public static Column make_timestamp_ltz(
            Column year, Column month, Column day, Column hour, Column minute, Column second) {
        return Column.call("make_timestamp_ltz", year, month, day, hour, minute, second);
    }

    /** The instant with these fields in a zone, or in the session's. */
    public static Column make_timestamp_ltz(
            Column year, Column month, Column day, Column hour, Column minute, Column second, Column zone) {
        return Column.call("make_timestamp_ltz", year, month, day, hour, minute, second, zone);
    }

    /** The wall-clock time with these fields. */
    public static Column make_timestamp_ntz(
            Column year, Column month, Column day, Column hour, Column minute, Column second) {
        return Column.call("make_timestamp_ntz", year, month, day, hour, minute, second);
    }

    /** The interval of so many years and months. */
    public static Column make_ym_interval() {
        return Column.call("make_ym_interval");
    }

    /** The interval of so many years and months. */
    public static Column make_ym_interval(Column years) {
        return Column.call("make_ym_interval", years);
    }

    /** The interval of so many years and months. */
    public static Column make_ym_interval(Column years, Column months) {
        return Column.call("make_ym_interval", years, months);
    }

    /** The minute, from 0 to 59. */
    public static Column minute(Column timestamp) {
        return Column.call("minute", timestamp);
    }

    /** The month, from 1 to 12. */
    public static Column month(Column date) {
        return Column.call("month", date);
    }

    /** The first three letters of the month's English name. */
    public static Column monthname(Column date) {
        return Column.call("monthname", date);
    }

    /** The months from start to end, with 31 days to a month; rounded to 8 digits unless round is false. */
    public static Column months_between(Column end, Column start) {
        return Column.call("months_between", end, start);
    }

    /** The months from start to end, with 31 days to a month; rounded to 8 digits unless round is false. */
    public static Column months_between(Column end, Column start, boolean round) {
        return Column.call("months_between", end, start, round);
    }

    /** The first later date that is this day of the week, such as 'Mon'. */
    public static Column next_day(Column date, Column day) {
        return Column.call("next_day", date, day);
    }

    /** The first later date that is this day of the week, such as 'Mon'. */
    public static Column next_day(Column date, String day) {
        return Column.call("next_day", date, day);
    }

    /** The instant at the start of the query. */
    public static Column now() {
        return Column.call("now");
    }

    /** The quarter of the year, from 1 to 4. */
    public static Column quarter(Column date) {
        return Column.call("quarter", date);
    }

    /** The whole second, from 0 to 59. */
    public static Column second(Column timestamp) {
        return Column.call("second", timestamp);
    }

    /** The timestamp so many units later, from MICROSECOND to YEAR. */
    public static Column timestamp_add(String unit, Column n, Column timestamp) {
        return Column.call("timestamp_add", unit, n, timestamp);
    }

    /** The whole units from start to end on the wall clock, from MICROSECOND to YEAR. */
    public static Column timestamp_diff(String unit, Column start, Column end) {
        return Column.call("timestamp_diff", unit, start, end);
    }

    /** The instant so many microseconds after 1970. */
    public static Column timestamp_micros(Column micros) {
        return Column.call("timestamp_micros", micros);
    }

    /** The instant so many milliseconds after 1970. */
    public static Column timestamp_millis(Column millis) {
        return Column.call("timestamp_millis", millis);
    }

    /** The instant so many seconds, perhaps with a fraction, after 1970. */
    public static Column timestamp_seconds(Column seconds) {
        return Column.call("timestamp_seconds", seconds);
    }

    /** The value cast to DATE, or the text read by a pattern. */
    public static Column to_date(Column x) {
        return Column.call("to_date", x);
    }

    /** The value cast to DATE, or the text read by a pattern. */
    public static Column to_date(Column x, String pattern) {
        return Column.call("to_date", x, pattern);
    }

    /** The value cast to TIMESTAMP, or the text read by a pattern. */
    public static Column to_timestamp(Column x) {
        return Column.call("to_timestamp", x);
    }

    /** The value cast to TIMESTAMP, or the text read by a pattern. */
    public static Column to_timestamp(Column x, String pattern) {
        return Column.call("to_timestamp", x, pattern);
    }

    /** The value cast to TIMESTAMP, or the text read by a pattern. */
    public static Column to_timestamp_ltz(Column x) {
        return Column.call("to_timestamp_ltz", x);
    }

    /** The value cast to TIMESTAMP, or the text read by a pattern. */
    public static Column to_timestamp_ltz(Column x, Column pattern) {
        return Column.call("to_timestamp_ltz", x, pattern);
    }

    /** The value cast to TIMESTAMP_NTZ, or the text read by a pattern. */
    public static Column to_timestamp_ntz(Column x) {
        return Column.call("to_timestamp_ntz", x);
    }

    /** The value cast to TIMESTAMP_NTZ, or the text read by a pattern. */
    public static Column to_timestamp_ntz(Column x, Column pattern) {
        return Column.call("to_timestamp_ntz", x, pattern);
    }

    /** The seconds from 1970 to a timestamp, or to a text read by the pattern. */
    public static Column to_unix_timestamp(Column x) {
        return Column.call("to_unix_timestamp", x);
    }

    /** The seconds from 1970 to a timestamp, or to a text read by the pattern. */
    public static Column to_unix_timestamp(Column x, Column pattern) {
        return Column.call("to_unix_timestamp", x, pattern);
    }

    /** The timestamp moved back by the zone's offset from UTC. */
    public static Column to_utc_timestamp(Column timestamp, Column zone) {
        return Column.call("to_utc_timestamp", timestamp, zone);
    }

    /** The timestamp moved back by the zone's offset from UTC. */
    public static Column to_utc_timestamp(Column timestamp, String zone) {
        return Column.call("to_utc_timestamp", timestamp, zone);
    }

    /** The first day of the date's 'year', 'quarter', 'month' or 'week'; NULL for other units. */
    public static Column trunc(Column date, String unit) {
        return Column.call("trunc", date, unit);
    }

    /** As make_timestamp, but NULL for fields out of range. */
    public static Column try_make_timestamp(
            Column year, Column month, Column day, Column hour, Column minute, Column second) {
        return Column.call("try_make_timestamp", year, month, day, hour, minute, second);
    }

    /** As make_timestamp, but NULL for fields out of range. */
    public static Column try_make_timestamp(
            Column year, Column month, Column day, Column hour, Column minute, Column second, Column zone) {
        return Column.call("try_make_timestamp", year, month, day, hour, minute, second, zone);
    }

    /** As make_timestamp, but NULL for fields out of range. */
    public static Column try_make_timestamp_ltz(
            Column year, Column month, Column day, Column hour, Column minute, Column second) {
        return Column.call("try_make_timestamp_ltz", year, month, day, hour, minute, second);
    }

    /** As make_timestamp, but NULL for fields out of range. */
    public static Column try_make_timestamp_ltz(
            Column year, Column month, Column day, Column hour, Column minute, Column second, Column zone) {
        return Column.call("try_make_timestamp_ltz", year, month, day, hour, minute, second, zone);
    }

    /** As make_timestamp_ntz, but NULL for fields out of range. */
    public static Column try_make_timestamp_ntz(
            Column year, Column month, Column day, Column hour, Column minute, Column second) {
        return Column.call("try_make_timestamp_ntz", year, month, day, hour, minute, second);
    }

    /** As to_date, but NULL for text that does not fit. */
    public static Column try_to_date(Column x) {
        return Column.call("try_to_date", x);
    }

    /** As to_date, but NULL for text that does not fit. */
    public static Column try_to_date(Column x, String pattern) {
        return Column.call("try_to_date", x, pattern);
    }

    /** As to_timestamp, but NULL for text that does not fit. */
    public static Column try_to_timestamp(Column x) {
        return Column.call("try_to_timestamp", x);
    }

    /** As to_timestamp, but NULL for text that does not fit. */
    public static Column try_to_timestamp(Column x, Column pattern) {
        return Column.call("try_to_timestamp", x, pattern);
    }

    /** The days since 1970-01-01. */
    public static Column unix_date(Column date) {
        return Column.call("unix_date", date);
    }

    /** The microseconds since 1970. */
    public static Column unix_micros(Column timestamp) {
        return Column.call("unix_micros", timestamp);
    }

    /** The whole milliseconds since 1970. */
    public static Column unix_millis(Column timestamp) {
        return Column.call("unix_millis", timestamp);
    }

    /** The whole seconds since 1970. */
    public static Column unix_seconds(Column timestamp) {
        return Column.call("unix_seconds", timestamp);
    }

    /** The seconds from 1970 to now, to a timestamp, or to a text read by the pattern. */
    public static Column unix_timestamp() {
        return Column.call("unix_timestamp");
    }

    /** The seconds from 1970 to now, to a timestamp, or to a text read by the pattern. */
    public static Column unix_timestamp(Column x) {
        return Column.call("unix_timestamp", x);
    }

    /** The seconds from 1970 to now, to a timestamp, or to a text read by the pattern. */
    public static Column unix_timestamp(Column x, String pattern) {
        return Column.call("unix_timestamp", x, pattern);
    }

    /** The day of the week, from 0 for Monday to 6. */
    public static Column weekday(Column date) {
        return Column.call("weekday", date);
    }

    /** The ISO week, from 1 to 53. */
    public static Column weekofyear(Column date) {
        return Column.call("weekofyear", date);
    }

    /** The year. */
    public static Column year(Column date) {
        return Column.call("year", date);
    }
}
