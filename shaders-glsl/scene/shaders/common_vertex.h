// Tangent frames. A tangent's w says which way its bitangent points.

// The rows are the tangent, the bitangent and the normal.
mat3 BuildTangentSpace(vec3 normal, vec4 tangent) {
    return mat3(tangent.xyz, cross(normal, tangent.xyz) * tangent.w, normal);
}

// The same, in the space that `model` leads to.
mat3 BuildTangentSpace(mat3 model, vec3 normal, vec4 tangent) {
    return mul(BuildTangentSpace(normal, tangent), model);
}

void BuildTangentSpace(mat3 model, vec3 normal, vec4 tangent, out vec3 worldTangent, out vec3 worldBitangent) {
    mat3 frame = BuildTangentSpace(model, normal, tangent);
    worldTangent = frame[0];
    worldBitangent = frame[1];
}
