-- DuckDB has no NFKC, so the compatibility forms that turn up in titles and tags are listed here.
create or replace macro fold_text(original) as
case
    when strlen(original) = length(original) then lower(original)
    -- What follows is slow, and seldom needed.
    when not regexp_matches(lower(original), '[\x{ff03}-\x{ff9f}\x{fb00}-\x{fb04}ςß\x{a0}\x{3000}\x{fe0f}]')
        then nfc_normalize(lower(original))
    else replace(replace(replace(replace(replace(replace(
        nfc_normalize(translate(
            lower(original),
            'ｦｧｨｩｪｫｬｭｮｯｰｱｲｳｴｵｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾅﾆﾇﾈﾉﾊﾋﾌﾍﾎﾏﾐﾑﾒﾓﾔﾕﾖﾗﾘﾙﾚﾛﾜﾝﾞﾟ'
            || 'ａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ０１２３４５６７８９＋＃．＿－：ς' || chr(160) || chr(12288) || chr(65039),
            'ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン' || chr(12441) || chr(12442)
            || 'abcdefghijklmnopqrstuvwxyz0123456789+#._-:σ  '
        )),
        'ß', 'ss'), 'ﬁ', 'fi'), 'ﬂ', 'fl'), 'ﬀ', 'ff'), 'ﬃ', 'ffi'), 'ﬄ', 'ffl')
end;

comment on macro fold_text is 'The text without differences of case and Unicode form.';
