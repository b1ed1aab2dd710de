update dump_rows set problem = dump_problem(fields[1], null, '', null)
where problem is null and dump_number(fields[1]) is null;

insert into rejections select $file_id, line, problem, dump_record(fields) from dump_rows where problem is not null;

insert into dump_bibtex
with spread as (
    select
        line, dump_number(fields[1]) as content_id,
        fields[2] as f2, fields[3] as f3, fields[4] as f4, fields[5] as f5, fields[6] as f6,
        fields[7] as f7, fields[8] as f8, fields[9] as f9, fields[10] as f10, fields[11] as f11,
        fields[12] as f12, fields[13] as f13, fields[14] as f14, fields[15] as f15, fields[16] as f16,
        fields[17] as f17, fields[18] as f18, fields[19] as f19, fields[20] as f20, fields[21] as f21,
        fields[22] as f22, fields[23] as f23, fields[24] as f24, fields[25] as f25, fields[26] as f26,
        fields[27] as f27, fields[28] as f28, fields[29] as f29, fields[30] as f30, fields[31] as f31,
        fields[32] as f32, fields[33] as f33, fields[34] as f34, fields[35] as f35
    from dump_rows
    where problem is null
)

select line, content_id, dump_field(columns('^f\d+$')) from spread;

select count(*) from dump_rows;
