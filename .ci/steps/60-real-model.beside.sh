# Both jobs, end to end, on a real small model behind llama.cpp's server.
llama="$CI_TOOLS/llama-9222"
model="$CI_TOOLS/SmolLM2-135M-Instruct.gguf"

[ -x "$llama/bin/llama-server" ] ||
    micromamba create --yes --quiet --prefix "$llama" --channel conda-forge 'llama.cpp=9222=cpu*'
[ -f "$model" ] || python checks/make_gguf.py HuggingFaceTB/SmolLM2-135M-Instruct "$model"
python checks/real_model.py "$llama/bin/llama-server" "$model"
