// Reading a table of records; see render/gl/record_table.h.

#ifdef WEBGL
#define RecordTable usampler2D
#define record_at(table, index) texelFetch(table, ivec2(uint(index) % uint(table_width), uint(index) / uint(table_width)), 0)
#else
#define RecordTable usamplerBuffer
#define record_at(table, index) texelFetch(table, index)
#endif
