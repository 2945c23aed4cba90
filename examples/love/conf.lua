function love.conf(config)
  config.window.title = "Jostle: horde"
  config.window.width, config.window.height = 1120, 700
  config.window.resizable = true
  config.modules.audio, config.modules.sound, config.modules.physics = false, false, false
end
