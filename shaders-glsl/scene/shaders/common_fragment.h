// What texels mean in each texture format. `formatcombo` on slot n defines TEX<n>FORMAT as one of these numbers.

#define FORMAT_RGBA8888 0
#define FORMAT_RGB888 1
#define FORMAT_RGB565 2
#define FORMAT_ETC1_RGB8 3
#define FORMAT_DXT5 4
#define FORMAT_ETC2_RGBA8 5
#define FORMAT_DXT3 6
#define FORMAT_DXT1 7
#define FORMAT_RG88 8
#define FORMAT_R8 9
#define FORMAT_RG1616F 10
#define FORMAT_R16F 11
#define FORMAT_BC7 12

// The unit normal whose x and y are stored from 0 to 1.
vec3 NormalFromStored(vec2 stored) {
    vec2 lean = stored * 2.0 - 1.0;
    return vec3(lean, sqrt(saturate(1.0 - dot(lean, lean))));
}

// A normal map is in slot 1. With four channels, x is in alpha, which compresses best, and red is free for a mask.
vec4 DecompressNormalWithMask(vec4 texel) {
#if TEX1FORMAT == FORMAT_RG88 || TEX1FORMAT == FORMAT_RG1616F
    return vec4(NormalFromStored(texel.rg), 1.0);
#else
    return vec4(NormalFromStored(texel.ag), texel.r);
#endif
}

vec3 DecompressNormal(vec4 texel) {
    return DecompressNormalWithMask(texel).xyz;
}

float ConvertSampleR8(vec4 texel) {
    return texel.r;
}

// One channel is the alpha of white, and two are grey and alpha.
vec4 ConvertTextureFormat(int format, vec4 texel) {
    if (format == FORMAT_R8 || format == FORMAT_R16F) {
        return vec4(1.0, 1.0, 1.0, texel.r);
    }
    return format == FORMAT_RG88 || format == FORMAT_RG1616F ? texel.rrrg : texel;
}

vec4 ConvertTexture0Format(vec4 texel) {
#ifdef TEX0FORMAT
    return ConvertTextureFormat(TEX0FORMAT, texel);
#else
    return texel;
#endif
}
